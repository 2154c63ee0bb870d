#include "codec/io/glb/replace_animations.h"

#include <algorithm>
#include <array>
#include <set>

namespace posepress {
namespace {

constexpr std::array accessorPaths{"animations/*/samplers/*/input",
                                   "animations/*/samplers/*/output",
                                   "meshes/*/primitives/*/attributes/*",
                                   "meshes/*/primitives/*/indices",
                                   "meshes/*/primitives/*/targets/*/*",
                                   "skins/*/inverseBindMatrices",
                                   "nodes/*/extensions/EXT_mesh_gpu_instancing/attributes/*"};
constexpr std::array viewPaths{"accessors/*/bufferView", "accessors/*/sparse/*/bufferView", "images/*/bufferView",
                               "meshes/*/primitives/*/extensions/KHR_draco_mesh_compression/bufferView"};
using JsonPaths = std::span<const char* const>;
using Indices = std::set<std::size_t>;

bool knowsAllReferences(Json& json) {
    constexpr std::array knownPrefixes{
        "KHR_materials_",          "KHR_texture_",    "EXT_texture_", "MSFT_texture_", "KHR_lights_punctual",
        "KHR_mesh_quantization",   "KHR_draco_mesh_", "KHR_meshopt_", "EXT_meshopt_",  "KHR_animation_pointer",
        "EXT_mesh_gpu_instancing", "KHR_xmp",         "VRM"};
    bool knowsAll = true;
    visitJson(json, "extensionsUsed/*", [&](const Json& name) {
        knowsAll = knowsAll && std::ranges::any_of(knownPrefixes, [&](const char* prefix) {
                       return name.get<std::string>().starts_with(prefix);
                   });
    });
    return knowsAll;
}

Indices indicesAt(Json& json, JsonPaths paths) {
    Indices indices;
    for (const char* path : paths)
        visitJson(json, path, [&](const Json& index) { indices.insert(index.get<std::size_t>()); });
    return indices;
}

Indices without(Indices indices, const Indices& others) {
    std::erase_if(indices, [&](std::size_t index) { return others.contains(index); });
    return indices;
}

/// The former index at each place of the shortened list. Later items fill the gaps among the first `fixedCount`, and
/// there is nothing where none is left to.
std::vector<std::optional<std::size_t>> orderWithout(std::size_t count, const Indices& removed,
                                                     std::size_t fixedCount) {
    std::vector<std::optional<std::size_t>> order;
    std::size_t next = fixedCount;
    const auto takeNext = [&] {
        while (next < count && removed.contains(next))
            ++next;
        return next < count ? std::optional(next++) : std::nullopt;
    };
    for (std::size_t index = 0; index < fixedCount; ++index)
        order.push_back(removed.contains(index) ? takeNext() : index);
    while (const std::optional<std::size_t> index = takeNext())
        order.push_back(index);
    while (!order.empty() && !order.back())
        order.pop_back();
    return order;
}

void reorder(Json& json, const char* list, JsonPaths paths, const std::vector<std::optional<std::size_t>>& order,
             const Json& filler) {
    Json items = Json::array();
    std::map<std::size_t, std::size_t> places;
    for (const std::optional<std::size_t>& index : order) {
        if (index)
            places[*index] = items.size();
        items.push_back(index ? Json(std::move(json[list][*index])) : Json(filler));
    }
    json[list] = std::move(items);
    for (const char* path : paths) {
        visitJson(json, path, [&](Json& index) {
            if (!places.contains(index.get<std::size_t>()))
                throw Error("the file refers to item " + index.dump() + " of '" + list + "', which does not exist");
            index = places[index.get<std::size_t>()];
        });
    }
}

/// Rounded up, since columns of matrices are padded.
std::size_t elementBytes(const Json& accessor) {
    static const std::map<std::string, std::size_t> counts{{"SCALAR", 1}, {"VEC2", 2},  {"VEC3", 3}, {"VEC4", 4},
                                                           {"MAT2", 8},   {"MAT3", 12}, {"MAT4", 16}};
    const auto component = accessor.at("componentType").get<GltfComponent>();
    const auto count = counts.find(accessor.at("type").get<std::string>());
    return (count == counts.end() ? 16 : count->second) * (component >= GltfComponent::UnsignedInt ? 4
                                                           : component >= GltfComponent::Short     ? 2
                                                                                                   : 1);
}

/// Some exporters put keys and a mesh's data into one view.
void trimView(GlbFile& file, std::size_t view, std::vector<Json*> accessors) {
    const auto offsetOf = [](const Json* accessor) { return accessor->value("byteOffset", std::size_t{0}); };
    std::ranges::sort(accessors, {}, offsetOf);
    const Bytes& whole = *file.views[view];
    Bytes kept;
    std::size_t doneTo = 0;
    for (Json* accessor : accessors) {
        const std::size_t offset = offsetOf(accessor);
        const std::size_t stride = file.json["bufferViews"][view].value("byteStride", elementBytes(*accessor));
        const std::size_t size = accessor->at("count").get<std::size_t>() * stride;
        // Whole words are cut, which keeps everything aligned.
        const std::size_t start = std::min(std::max(doneTo, offset / 4 * 4), whole.size());
        (*accessor)["byteOffset"] = kept.size() + offset - start;
        doneTo = std::clamp((offset + size + 3) / 4 * 4, start, whole.size());
        std::ranges::copy(std::span(whole).subspan(start, doneTo - start), std::back_inserter(kept));
    }
    file.views[view] = std::make_shared<const Bytes>(std::move(kept));
}

void trimViews(GlbFile& file, const Indices& views) {
    const Indices wanted = without(views, indicesAt(file.json, std::span(viewPaths).subspan(1)));
    std::map<std::size_t, std::vector<Json*>> accessorsOfView;
    visitJson(file.json, "accessors/*", [&](Json& accessor) {
        if (accessor.contains("bufferView") && wanted.contains(accessor["bufferView"].get<std::size_t>()))
            accessorsOfView[accessor["bufferView"].get<std::size_t>()].push_back(&accessor);
    });
    for (const auto& [view, accessors] : accessorsOfView) {
        if (view < file.views.size() && meshoptOf(file.json["bufferViews"][view]) == nullptr)
            trimView(file, view, accessors);
    }
}

} // namespace

void replaceAnimations(GlbFile& file, Json animations, std::size_t ownAccessorCount, std::size_t ownViewCount) {
    Json& json = file.json;
    const bool mayRenumber = knowsAllReferences(json);
    const Indices formerAccessors = indicesAt(json, std::span(accessorPaths).first(2));
    json["animations"] = std::move(animations);
    const Indices removed = without(formerAccessors, indicesAt(json, accessorPaths));

    Json gone{{"accessors", Json::array()}};
    for (const std::size_t accessor : removed)
        gone["accessors"].push_back(json["accessors"].at(accessor));
    const Indices formerViews = indicesAt(gone, viewPaths);
    reorder(json, "accessors", accessorPaths,
            orderWithout(json["accessors"].size(), removed, mayRenumber ? 0 : ownAccessorCount),
            {{"componentType", GltfComponent::Float}, {"count", 1}, {"type", "SCALAR"}});

    trimViews(file, formerViews);
    const auto order = orderWithout(file.views.size(), without(formerViews, indicesAt(json, viewPaths)),
                                    mayRenumber ? 0 : ownViewCount);
    reorder(json, "bufferViews", viewPaths, order, Json::object());
    std::vector<std::shared_ptr<const Bytes>> views;
    views.reserve(order.size());
    for (const std::optional<std::size_t>& view : order)
        views.push_back(view ? file.views[*view] : std::make_shared<const Bytes>(1));
    file.views = std::move(views);
}

} // namespace posepress
