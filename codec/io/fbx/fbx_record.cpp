#include "codec/io/fbx/fbx_record.h"

#include "codec/core/error.h"
#include "codec/io/text.h"

#include <algorithm>

namespace posepress {
namespace {

template <typename Type>
const Type* findValue(const FbxRecord& record, std::size_t index) {
    return index < record.values.size() ? std::get_if<Type>(&record.values[index]) : nullptr;
}

template <typename Type>
const Type& requireValue(const FbxRecord& record, std::size_t index) {
    const Type* value = findValue<Type>(record, index);
    if (!value)
        throw Error("the file is damaged: a value of an FBX record " + inQuotes(record.name) + " is missing");
    return *value;
}

} // namespace

const FbxRecord& FbxRecord::child(std::string_view childName) const {
    static const FbxRecord none;
    const auto found = std::ranges::find(children, childName, &FbxRecord::name);
    return found == children.end() ? none : *found;
}

std::int64_t FbxRecord::integer(std::size_t index) const {
    return requireValue<std::int64_t>(*this, index);
}

double FbxRecord::number(std::size_t index) const {
    const double* real = findValue<double>(*this, index);
    return real ? *real : static_cast<double>(integer(index));
}

const std::string& FbxRecord::text(std::size_t index) const {
    return requireValue<std::string>(*this, index);
}

} // namespace posepress
