#include "codec/io/fbx/fbx_document.h"

#include "codec/core/error.h"
#include "codec/io/text.h"

#include <algorithm>

namespace posepress {
namespace {

/// A property's values follow its name, two type names and its flags.
constexpr std::size_t firstPropertyValue = 4;

/// The text form has "Model::Hips", and the binary form "Hips", two separating bytes and "Model".
std::string objectName(std::string name, FbxForm form) {
    if (form == FbxForm::Binary)
        return name.substr(0, name.find('\0'));
    if (const std::size_t separator = name.find("::"); separator != std::string::npos)
        name.erase(0, separator + 2);
    return name;
}

/// Commas separate the numbers of the text form, so one with a decimal comma reads as two.
void checkValueCount(const FbxRecord& property, std::size_t count) {
    if (property.values.size() > firstPropertyValue + count)
        throw Error("the property " + inQuotes(property.text(0)) +
                    " has too many numbers, as if written with decimal commas; export as binary FBX");
}

} // namespace

const FbxRecord* FbxProperties::find(std::string_view name) const {
    for (const FbxRecord* owner : owners_)
        if (owner)
            for (const FbxRecord& property : owner->child("Properties70").children)
                if (property.text(0) == name)
                    return &property;
    return nullptr;
}

double FbxProperties::number(std::string_view name, double fallback) const {
    const FbxRecord* property = find(name);
    return property ? property->number(firstPropertyValue) : fallback;
}

std::array<double, 3> FbxProperties::vector(std::string_view name, double fallback) const {
    std::array<double, 3> value{fallback, fallback, fallback};
    if (const FbxRecord* property = find(name)) {
        checkValueCount(*property, value.size());
        for (std::size_t axis = 0; axis < value.size(); ++axis)
            value[axis] = property->number(firstPropertyValue + axis);
    }
    return value;
}

std::vector<const FbxObject*> FbxObject::inputsOfType(std::string_view inputType) const {
    std::vector<const FbxObject*> found;
    for (const Input& input : inputs)
        if (input.object->type == inputType && input.property.empty())
            found.push_back(input.object);
    return found;
}

FbxDocument::FbxDocument(std::string_view contents)
    : tree_(isBinaryFbx(contents) ? parseBinaryFbx(contents) : parseTextFbx(contents)) {
    if (tree_.version < 7000)
        throw Error("this is FBX " + shortNumber(static_cast<double>(tree_.version) / 1000) +
                    ", which is too old; export it as FBX 2011 (7.1) or later");
    if (tree_.root.child("Connections").name.empty())
        throw Error("the file is cut short: it has no connections between its objects");
    readObjects();
    readConnections();
}

double FbxDocument::ticksPerSecond() const {
    // Since FBX 7.7 a file may opt for a new tick, which it does with any other definition than this.
    constexpr std::int64_t oldTickDefinition = 127;
    constexpr std::int64_t firstHeaderWithDefinition = 1004;
    const FbxRecord& header = tree_.root.child("FBXHeaderExtension");
    const FbxRecord& headerVersion = header.child("FBXHeaderVersion");
    const FbxRecord& definition = header.child("OtherFlags").child("TCDefinition");
    const bool isDefined = !definition.values.empty() &&
                           (headerVersion.values.empty() || headerVersion.integer(0) >= firstHeaderWithDefinition);
    const bool hasOldTicks = isDefined ? definition.integer(0) == oldTickDefinition : version() < 8000;
    return hasOldTicks ? 46'186'158'000.0 : 141'120'000.0;
}

std::vector<const FbxObject*> FbxDocument::objectsOfType(std::string_view type) const {
    std::vector<const FbxObject*> found;
    for (const auto& [id, object] : objects_)
        if (object.type == type)
            found.push_back(&object);
    std::ranges::sort(found, {}, &FbxObject::record);
    return found;
}

void FbxDocument::readObjects() {
    std::map<std::string_view, const FbxRecord*> defaultsOfType;
    for (const FbxRecord& definition : tree_.root.child("Definitions").children)
        if (definition.name == "ObjectType")
            defaultsOfType[definition.text(0)] = &definition.child("PropertyTemplate");

    objects_[0].record = &tree_.root;
    for (const FbxRecord& record : tree_.root.child("Objects").children) {
        if (record.values.size() < 3)
            continue;
        const auto [entry, isNew] =
            objects_.try_emplace(record.integer(0), FbxObject{&record,
                                                              record.name,
                                                              record.text(2),
                                                              objectName(record.text(1), form()),
                                                              FbxProperties(record, defaultsOfType[record.name]),
                                                              {}});
        if (!isNew && (record.name == "Model" || record.name.starts_with("Animation")))
            throw Error("the file is damaged: two objects have the ID " + std::to_string(entry->first));
    }
}

void FbxDocument::readConnections() {
    for (const FbxRecord& connection : tree_.root.child("Connections").children) {
        const std::string& kind = connection.text(0);
        // The other kinds lead from a property, and have no part in animation.
        if (kind != "OO" && kind != "OP")
            continue;
        const auto source = objects_.find(connection.integer(1));
        const auto destination = objects_.find(connection.integer(2));
        if (source != objects_.end() && destination != objects_.end())
            destination->second.inputs.push_back(
                {&source->second, kind == "OP" ? std::string_view(connection.text(3)) : std::string_view()});
    }
}

} // namespace posepress
