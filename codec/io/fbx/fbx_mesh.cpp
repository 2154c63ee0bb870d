#include "codec/io/fbx/fbx_mesh.h"

#include "codec/core/error.h"
#include "codec/io/fbx/fbx_material.h"
#include "codec/io/scene/polygon.h"
#include "codec/io/scene/space.h"
#include "codec/io/scene/to_asset.h"
#include "codec/io/text.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace posepress {
namespace {

std::vector<const FbxObject*> deformersOf(const FbxObject& owner, std::string_view subtype) {
    std::vector<const FbxObject*> deformers = owner.inputsOfType("Deformer");
    std::erase_if(deformers, [&](const FbxObject* deformer) { return deformer->subtype != subtype; });
    return deformers;
}

std::vector<const FbxObject*> channelsOfGeometry(const FbxObject& geometry) {
    std::vector<const FbxObject*> channels;
    for (const FbxObject* deformer : geometry.inputsOfType("Deformer"))
        std::ranges::copy(deformersOf(*deformer, "BlendShapeChannel"), std::back_inserter(channels));
    return channels;
}

bool childSays(const FbxRecord& record, std::string_view child, const char* text) {
    const std::vector<FbxRecord::Value>& values = record.child(child).values;
    return !values.empty() && values.front() == FbxRecord::Value(text);
}

/// Arrays hold indices as doubles. Gives nothing for one that is out of range.
std::optional<std::size_t> indexBelow(double index, std::size_t count) {
    return index >= 0 && index < static_cast<double>(count) ? std::optional(static_cast<std::size_t>(index))
                                                            : std::nullopt;
}

Vec3 vectorAt(std::span<const double> numbers, std::size_t index, double factor = 1) {
    const auto along = [&](std::size_t axis) { return static_cast<float>(numbers[3 * index + axis] * factor); };
    return {along(0), along(1), along(2)};
}

/// Normals or texture coordinates.
template <std::size_t Width>
class FbxLayer {
public:
    FbxLayer(const FbxRecord& layer, const std::string& name)
        : values_(layer.child(name).array), indices_(layer.child(name + "Index").array),
          isIndexed_(!childSays(layer, "ReferenceInformationType", "Direct") && !indices_.empty()),
          isByCorner_(childSays(layer, "MappingInformationType", "ByPolygonVertex")),
          isByPoint_(childSays(layer, "MappingInformationType", "ByVertice") ||
                     childSays(layer, "MappingInformationType", "ByVertex")) {}

    [[nodiscard]] bool isEmpty() const { return values_.empty(); }

    /// Zero where there is none.
    [[nodiscard]] std::array<float, Width> at(std::size_t corner, std::size_t point) const {
        std::size_t index = isByCorner_ ? corner : point;
        const std::size_t count = values_.size() / Width;
        if (isIndexed_)
            index = index < indices_.size() ? indexBelow(indices_[index], count).value_or(count) : count;
        std::array<float, Width> value{};
        for (std::size_t i = 0; (isByCorner_ || isByPoint_) && index < count && i < Width; ++i)
            value[i] = static_cast<float>(values_[Width * index + i]);
        return value;
    }

private:
    std::span<const double> values_, indices_;
    bool isIndexed_, isByCorner_, isByPoint_;
};

class FbxMeshReader {
public:
    FbxMeshReader(std::span<const FbxModel> models, const SourceFile& file, FbxForm form, Scene& scene)
        : models_(models), scene_(scene), readsLooks_(file.detail == Detail::Looks), form_(form),
          moving_(findMovingNodes(scene)), numbersLeft_(fbxNumbersInAnyFile + fbxNumbersPerByte * file.bytes.size()) {
        for (std::size_t i = 0; i < models.size(); ++i)
            nodeOfModel_[models[i].object] = i;
    }

    void read() && {
        // Skins come first, since their joints may carry further meshes.
        for (const bool wantsSkins : {true, false}) {
            const std::vector<bool> isCarried = findCarriedNodes(scene_);
            for (std::size_t node = 0; node < models_.size(); ++node)
                if (models_[node].part != FbxPart::Unscale && (wantsSkins || readsLooks_ || isCarried[node]))
                    readModel(node, wantsSkins);
        }
        std::ranges::stable_sort(scene_.parts, {}, &MeshPart::node);
        anchorUnweightedVertices(scene_);
        for (const auto& [lack, node] : firstNodeLacking_)
            scene_.warnings.push_back("mesh " + inQuotes(scene_.nodes[node].name) +
                                      " is shown and measured without its " + std::string(lack) +
                                      ", which does not affect the clips");
    }

private:
    void readModel(std::size_t node, bool wantsSkins) {
        const auto firstMorph = std::ranges::lower_bound(scene_.morphs, node, {}, &SceneMorph::node);
        auto morph = static_cast<std::size_t>(firstMorph - scene_.morphs.begin());
        for (const FbxObject* geometry : models_[node].object->inputsOfType("Geometry")) {
            const std::vector<const FbxObject*> skins = deformersOf(*geometry, "Skin");
            const std::vector<const FbxObject*> channels = channelsOfGeometry(*geometry);
            if (skins.empty() != wantsSkins) {
                part_ = {};
                part_.node = node;
                noteLack("NURBS surface", geometry->subtype.ends_with("Surface") || geometry->subtype == "Nurbs");
                if (geometry->subtype == "Mesh")
                    readPart(*geometry, skins, channels, morph);
            }
            morph += channels.size();
        }
    }

    void readPart(const FbxObject& geometry, std::span<const FbxObject* const> skins,
                  std::span<const FbxObject* const> channels, std::size_t firstMorph) {
        readPolygons(*geometry.record);
        noteLack("vertex cache", !deformersOf(geometry, "VertexCacheDeformer").empty());
        noteLack("further skins", skins.size() > 1);
        if (!skins.empty()) {
            readSkin(*skins.front());
            // Engines place a skin by its joints alone. Maya and Blender then move it with its node as well.
            const bool isInstance = !skinned_.insert(&geometry).second;
            noteLack("own motion or placement on top of its skin", isInstance || moving_.contains(part_.node));
        }
        for (const FbxObject* channel : channels)
            part_.shapes.push_back({firstMorph + part_.shapes.size(), readShape(*channel)});
        transformGeometry(part_, models_[part_.node].geometric);
        scene_.parts.push_back(std::move(part_));
    }

    /// A control point becomes one vertex for each normal and place in the texture that it has. The last corner of a
    /// polygon is negated less 1.
    void readPolygons(const FbxRecord& geometry) {
        const std::vector<double>& points = geometry.child("Vertices").array;
        const std::vector<double>& corners = geometry.child("PolygonVertexIndex").array;
        const FbxLayer<3> normals(geometry.child("LayerElementNormal"), "Normals");
        const FbxLayer<2> uvs(geometry.child(readsLooks_ ? "LayerElementUV" : ""), "UV");
        const std::vector<std::size_t> materials = materialsOfModel();
        std::span<const double> slotOfPolygon = geometry.child("LayerElementMaterial").child("Materials").array;
        spend(points.size() + corners.size());
        verticesOfPoint_.assign(points.size() / 3, {});
        std::map<std::pair<std::size_t, std::array<std::uint32_t, 5>>, std::uint32_t> vertices;
        std::vector<std::uint32_t> polygon;
        for (std::size_t corner = 0; corner < corners.size(); ++corner) {
            const bool isLast = corners[corner] < 0;
            const auto point = indexBelow(isLast ? -corners[corner] - 1 : corners[corner], verticesOfPoint_.size());
            if (!point)
                throw Error("a polygon of " + inQuotes(scene_.nodes[part_.node].name) +
                            " refers to a vertex that does not exist");
            const auto [x, y, z] = normals.at(corner, *point);
            const auto [u, v] = uvs.at(corner, *point);
            const auto [vertex, isNew] =
                vertices.try_emplace({*point, std::bit_cast<std::array<std::uint32_t, 5>>(std::array{x, y, z, u, v})},
                                     static_cast<std::uint32_t>(vertices.size()));
            if (isNew) {
                verticesOfPoint_[*point].push_back(vertex->second);
                part_.positions.push_back(vectorAt(points, *point));
                part_.normals.push_back({x, y, z});
                if (!uvs.isEmpty())
                    part_.uvs.push_back({u, v});
            }
            polygon.push_back(vertex->second);
            if (!isLast && corner + 1 < corners.size())
                continue;
            addPolygon(part_, std::exchange(polygon, {}));
            // One entry stands for all polygons.
            const auto slot = indexBelow(slotOfPolygon.empty() ? 0 : slotOfPolygon.front(), materials.size());
            slotOfPolygon = slotOfPolygon.subspan(slotOfPolygon.size() > 1 ? 1 : 0);
            if (!materials.empty())
                part_.materials.resize(part_.indices.size() / 3, materials[slot.value_or(0)]);
        }
    }

    /// Their places in the scene.
    std::vector<std::size_t> materialsOfModel() {
        std::vector<std::size_t> places;
        if (!readsLooks_)
            return places;
        for (const FbxObject* material : models_[part_.node].object->inputsOfType("Material")) {
            const auto [entry, isNew] = materials_.try_emplace(material, scene_.materials.size());
            if (isNew)
                scene_.materials.push_back(readFbxMaterial(*material, form_));
            places.push_back(entry->second);
        }
        return places;
    }

    /// Exporters leave weights and offsets behind for points that have been deleted.
    std::span<const std::uint32_t> verticesOf(double point) {
        const std::optional<std::size_t> index = indexBelow(point, verticesOfPoint_.size());
        const auto vertices = index ? std::span(verticesOfPoint_[*index]) : std::span<std::uint32_t>();
        spend(1 + 3 * vertices.size());
        return vertices;
    }

    void readSkin(const FbxObject& skin) {
        // 3ds Max calls a linear skin a blend, and gives dual quaternions no share in it.
        const bool hasShares =
            std::ranges::any_of(skin.record->child("BlendWeights").array, [](double share) { return share != 0; });
        noteLack("dual quaternion skinning", childSays(*skin.record, "SkinningType", "DualQuaternion") ||
                                                 (childSays(*skin.record, "SkinningType", "Blend") && hasShares));
        for (const FbxObject* cluster : deformersOf(skin, "Cluster"))
            readCluster(*cluster);
    }

    void readCluster(const FbxObject& cluster) {
        const std::vector<double>& points = cluster.record->child("Indexes").array;
        const std::vector<double>& weights = cluster.record->child("Weights").array;
        const std::vector<double>& inverseBind = cluster.record->child("Transform").array;
        const std::vector<const FbxObject*> bones = cluster.inputsOfType("Model");
        const auto node = bones.empty() ? nodeOfModel_.end() : nodeOfModel_.find(bones.front());
        MeshPart::Joint joint;
        spend(sizeof joint / sizeof(float));
        if (node == nodeOfModel_.end() || inverseBind.size() != std::size(joint.inverseBind.m)) {
            noteLack("weights on missing or unbound joints", !weights.empty());
            return;
        }
        noteLack("additive weights", childSays(*cluster.record, "Mode", "Additive"));
        joint.node = node->second;
        std::ranges::transform(inverseBind, joint.inverseBind.m,
                               [](double number) { return static_cast<float>(number); });
        for (std::size_t i = 0; i < std::min(points.size(), weights.size()); ++i)
            for (const std::uint32_t vertex : verticesOf(points[i]))
                part_.influences.push_back(
                    {vertex, static_cast<std::uint32_t>(part_.joints.size()), static_cast<float>(weights[i])});
        part_.joints.push_back(joint);
    }

    /// In-between shapes come before the last. "FullWeights" has the percentage at which each is reached, except that
    /// Blender writes one for each point, as a mask.
    std::vector<MorphOffset> readShape(const FbxObject& channel) {
        const std::vector<const FbxObject*> shapes = channel.inputsOfType("Geometry");
        noteLack("in-between shapes", shapes.size() > 1);
        if (shapes.empty())
            return {};
        const std::vector<double>& points = shapes.back()->record->child("Indexes").array;
        const std::vector<double>& moves = shapes.back()->record->child("Vertices").array;
        const std::vector<double>& turns = shapes.back()->record->child("Normals").array;
        const std::vector<double>& percents = channel.record->child("FullWeights").array;
        const bool isPerShape = percents.size() == shapes.size();
        const double reach = isPerShape && percents.back() > 0 ? 100 / percents.back() : 1;

        std::vector<MorphOffset> offsets;
        for (std::size_t i = 0; i < std::min(points.size(), moves.size() / 3); ++i) {
            const double factor = !isPerShape && percents.size() == points.size() ? percents[i] / 100 : reach;
            const Vec3 move = vectorAt(moves, i, factor);
            const Vec3 turn = turns.size() == moves.size() ? vectorAt(turns, i, factor) : Vec3{};
            for (const std::uint32_t vertex : verticesOf(points[i]))
                if (move.x != 0 || move.y != 0 || move.z != 0)
                    offsets.push_back({vertex, move, turn});
        }
        std::ranges::stable_sort(offsets, {}, &MorphOffset::vertex);
        return offsets;
    }

    void noteLack(std::string_view lack, bool applies) {
        if (applies)
            firstNodeLacking_.try_emplace(lack, part_.node);
    }

    /// Any number of models can share one geometry.
    void spend(std::size_t numbers) {
        if (numbers > numbersLeft_)
            throw Error("its meshes are repeated to more than " + std::to_string(fbxNumbersPerByte) +
                        " numbers for each of the file's bytes");
        numbersLeft_ -= numbers;
    }

    std::span<const FbxModel> models_;
    Scene& scene_;
    bool readsLooks_;
    FbxForm form_;
    std::map<const FbxObject*, std::size_t> materials_;
    std::set<std::size_t> moving_;
    std::size_t numbersLeft_;
    std::set<const FbxObject*> skinned_;
    std::map<const FbxObject*, std::size_t> nodeOfModel_;
    std::map<std::string_view, std::size_t> firstNodeLacking_;
    /// Of the part that is being read.
    MeshPart part_;
    std::vector<std::vector<std::uint32_t>> verticesOfPoint_;
};

} // namespace

std::vector<const FbxObject*> shapeChannelsOf(const FbxObject& model) {
    std::vector<const FbxObject*> channels;
    for (const FbxObject* geometry : model.inputsOfType("Geometry"))
        std::ranges::copy(channelsOfGeometry(*geometry), std::back_inserter(channels));
    return channels;
}

void readFbxMeshes(std::span<const FbxModel> models, const SourceFile& file, FbxForm form, Scene& scene) {
    FbxMeshReader(models, file, form, scene).read();
}

} // namespace posepress
