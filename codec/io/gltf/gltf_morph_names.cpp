#include "codec/io/gltf/gltf_morph_names.h"

#include <set>

namespace posepress {
namespace {

/// Extras may hold anything, so what is of another type than expected counts as missing.
const Json* memberOf(const Json* object, const char* key) {
    return object && object->contains(key) ? &(*object)[key] : nullptr;
}

std::string textOrNothing(const Json* value) {
    return value && value->is_string() ? value->get<std::string>() : "";
}

std::vector<std::string> listedNames(const JsonObject& owner) {
    std::vector<std::string> names;
    if (const Json* list = memberOf(owner.find("extras"), "targetNames"); list && list->is_array())
        for (const Json& name : *list)
            names.push_back(textOrNothing(&name));
    return names;
}

std::vector<std::string> namesOnTargets(const JsonObject& primitive) {
    std::vector<std::string> names;
    for (const JsonObject& target : primitive.objects("targets"))
        names.push_back(textOrNothing(memberOf(target.find("extras"), "name")));
    return names;
}

/// Nothing if two are the same, since they then name the kind of data.
std::vector<std::string> namesOfAccessors(const GltfDocument& document, const JsonObject& primitive) {
    std::vector<std::string> names;
    for (const JsonObject& target : primitive.objects("targets")) {
        const std::size_t accessor = gltfIndex(target, "POSITION").value_or(document.accessors.size());
        names.push_back(accessor < document.accessors.size() ? textOrNothing(document.accessors[accessor].find("name"))
                                                             : "");
    }
    if (std::set(names.begin(), names.end()).size() != names.size())
        names.clear();
    return names;
}

} // namespace

std::vector<std::string> gltfMorphNames(const GltfDocument& document, const JsonObject& mesh, std::size_t count) {
    std::vector<std::string> names(count);
    const auto fillFrom = [&](const std::vector<std::string>& found) {
        for (std::size_t i = 0; i < std::min(count, found.size()); ++i)
            // Converters number the targets whose names they have not found.
            if (!found[i].empty() && (names[i].empty() || names[i] == std::to_string(i)))
                names[i] = found[i];
    };
    const std::vector<JsonObject> primitives = mesh.objects("primitives");
    fillFrom(listedNames(mesh));
    for (const JsonObject& primitive : primitives) {
        fillFrom(listedNames(primitive));
        fillFrom(namesOnTargets(primitive));
    }
    for (const JsonObject& primitive : primitives)
        fillFrom(namesOfAccessors(document, primitive));
    return names;
}

} // namespace posepress
