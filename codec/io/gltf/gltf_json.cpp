#include "codec/io/gltf/gltf_json.h"

#include "codec/core/error.h"
#include "codec/io/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace posepress {
namespace {

using Document = nlohmann::json;

bool isIndex(const Document& value) {
    return value.is_number_unsigned() && value.get<std::uint64_t>() <= std::numeric_limits<int>::max();
}

/// What a member of this name must be, if its value is something else.
std::optional<std::string_view> findWrongType(std::string_view key, const Document& value) {
    const auto isOneOf = [&](std::initializer_list<std::string_view> keys) {
        return std::ranges::count(keys, key) > 0;
    };
    const auto isListOf = [&](auto test) { return value.is_array() && std::all_of(value.begin(), value.end(), test); };
    const bool isAttribute =
        key.starts_with("JOINTS_") || key.starts_with("WEIGHTS_") || isOneOf({"POSITION", "NORMAL"});
    if ((isAttribute ||
         isOneOf({"mesh", "skin", "node", "bufferView", "byteOffset", "byteStride", "mode", "inverseBindMatrices"})) &&
        !isIndex(value))
        return "a whole number from 0";
    if (isOneOf({"children", "joints"}) && !isListOf(isIndex))
        return "a list of node indices";
    if (isOneOf({"translation", "rotation", "scale", "matrix", "weights"}) &&
        !isListOf(std::mem_fn(&Document::is_number)))
        return "a list of numbers";
    if (isOneOf({"nodes", "skins", "meshes", "primitives", "targets", "animations", "channels", "samplers", "accessors",
                 "bufferViews", "buffers"}) &&
        !isListOf(std::mem_fn(&Document::is_object)))
        return "a list of objects";
    if (isOneOf({"name", "interpolation", "uri"}) && !value.is_string())
        return "a string";
    if (key == "normalized" && !value.is_boolean())
        return "true or false";
    return std::nullopt;
}

/// Checks types, and makes whole numbers of such as 24.0, which glTF allows and tinygltf passes over in silence.
void tidy(Document& value, const std::string& path) {
    if (value.is_number_float()) {
        const double number = value.get<double>();
        if (!std::signbit(number) && number < 0x1p53 && number == std::floor(number))
            value = static_cast<std::uint64_t>(number);
    }
    for (std::size_t i = 0; value.is_array() && i < value.size(); ++i)
        tidy(value[i], value[i].is_structured() ? path + "[" + std::to_string(i) + "]" : "");
    if (!value.is_object())
        return;
    value.erase("extensions");
    const std::string prefix = path.empty() ? "" : path + ".";
    for (auto& [key, member] : value.get_ref<Document::object_t&>()) {
        if (key == "extras" || member.is_null())
            continue;
        const std::string place = prefix + key;
        tidy(member, place);
        if (const std::optional<std::string_view> expected = findWrongType(key, member))
            throw Error(inQuotes(place) + " must be " + std::string(*expected));
    }
}

} // namespace

Document importedPart(Document whole) {
    Document part;
    for (const char* key : {"nodes", "skins", "meshes", "animations", "accessors", "bufferViews", "buffers"})
        if (whole.contains(key) && !whole[key].is_null())
            part[key] = std::move(whole[key]);
    part["asset"]["version"] = "2.0";
    tidy(part, "");
    return part;
}

} // namespace posepress
