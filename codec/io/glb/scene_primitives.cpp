#include "codec/io/glb/scene_primitives.h"

#include "codec/io/scene/to_asset.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace posepress {
namespace {

const Json vertexView{{"target", 34962}};
const Json indexView{{"target", 34963}};

Json accessorOf(GltfComponent component, const char* type, std::size_t count) {
    return {{"componentType", component}, {"type", type}, {"count", count}};
}

Json withBounds(Json accessor, std::span<const Vec3> points) {
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        const auto [least, most] = std::ranges::minmax(points, {}, axis);
        accessor["min"].push_back(least.*axis);
        accessor["max"].push_back(most.*axis);
    }
    return accessor;
}

class PartWriter {
public:
    PartWriter(GlbFile& file, const MeshPart& part, std::span<const std::vector<JointWeight>> weights)
        : file_(file), part_(part), weights_(weights), normals_(normalsOf(part)) {
        weld();
    }

    Json attributes(bool needsUvs) {
        const std::vector<Vec3> positions = gathered(part_.positions);
        Json added{{"POSITION", file_.addAccessor<Vec3>(positions, withBounds(floats("VEC3"), positions), vertexView)},
                   {"NORMAL", file_.addAccessor<Vec3>(gathered(normals_), floats("VEC3"), vertexView)}};
        if (needsUvs || !part_.uvs.empty()) {
            using Uv = std::array<float, 2>;
            std::vector<Uv> uvs = part_.uvs.empty() ? std::vector<Uv>(kept_.size()) : gathered(part_.uvs);
            for (Uv& uv : uvs)
                uv = std::isfinite(uv[0] + uv[1]) ? Uv{uv[0], 1 - uv[1]} : Uv{};
            added["TEXCOORD_0"] = file_.addAccessor<Uv>(uvs, floats("VEC2"), vertexView);
        }
        std::size_t mostWeights = 0;
        for (const std::vector<JointWeight>& own : weights_)
            mostWeights = std::max(mostWeights, own.size());
        for (std::size_t set = 0; 4 * set < mostWeights; ++set)
            addWeights(set, added);
        return added;
    }

    Json target(std::size_t morph, bool hasNormals) {
        std::vector<Vec3> moves(part_.positions.size());
        std::vector<Vec3> turns(part_.positions.size());
        if (const auto shape = std::ranges::find(part_.shapes, morph, &MeshPart::Shape::morph);
            shape != part_.shapes.end()) {
            for (const MorphOffset& offset : shape->offsets) {
                Vec3& move = moves[offset.vertex];
                move = {move.x + offset.position.x, move.y + offset.position.y, move.z + offset.position.z};
                turns[offset.vertex] = offset.normal;
            }
        }
        moves = gathered(moves);
        Json added{{"POSITION", addSparse(moves, withBounds(floats("VEC3"), moves))}};
        if (hasNormals)
            added["NORMAL"] = addSparse(gathered(turns), floats("VEC3"));
        return added;
    }

    std::size_t indices(std::span<const std::uint32_t> corners) {
        std::vector<std::uint32_t> wide(corners.size());
        std::ranges::transform(corners, wide.begin(), [this](std::uint32_t corner) { return places_[corner]; });
        if (kept_.size() > std::numeric_limits<std::uint16_t>::max())
            return file_.addAccessor<std::uint32_t>(wide, accessorOf(GltfComponent::UnsignedInt, "SCALAR", wide.size()),
                                                    indexView);
        const std::vector<std::uint16_t> narrow(wide.begin(), wide.end());
        return file_.addAccessor<std::uint16_t>(narrow, accessorOf(GltfComponent::UnsignedShort, "SCALAR", wide.size()),
                                                indexView);
    }

private:
    /// Assimp gives each corner a vertex of its own.
    void weld() {
        std::vector<std::string> signatures(part_.positions.size());
        const auto sign = [&](std::size_t vertex, const auto&... values) {
            (signatures[vertex].append(reinterpret_cast<const char*>(&values), sizeof values), ...);
        };
        for (const MeshPart::Shape& shape : part_.shapes) {
            for (const MorphOffset& offset : shape.offsets)
                sign(offset.vertex, shape.morph, offset.position, offset.normal);
        }
        std::map<std::string_view, std::uint32_t> known;
        for (std::uint32_t vertex = 0; vertex < signatures.size(); ++vertex) {
            sign(vertex, part_.positions[vertex], normals_[vertex]);
            if (!part_.uvs.empty())
                sign(vertex, part_.uvs[vertex]);
            for (std::size_t slot = 0; !weights_.empty() && slot < weights_[vertex].size(); ++slot)
                sign(vertex, weights_[vertex][slot].joint, weights_[vertex][slot].weight);
            const auto [entry, isNew] = known.try_emplace(signatures[vertex], static_cast<std::uint32_t>(kept_.size()));
            if (isNew)
                kept_.push_back(vertex);
            places_.push_back(entry->second);
        }
    }

    template <typename Value>
    [[nodiscard]] std::vector<Value> gathered(const std::vector<Value>& all) const {
        std::vector<Value> values(kept_.size());
        std::ranges::transform(kept_, values.begin(), [&](std::uint32_t vertex) { return all[vertex]; });
        return values;
    }

    [[nodiscard]] Json floats(const char* type) const { return accessorOf(GltfComponent::Float, type, kept_.size()); }

    void addWeights(std::size_t set, Json& added) {
        std::vector<std::uint16_t> joints;
        std::vector<float> shares;
        for (const std::uint32_t vertex : kept_) {
            for (std::size_t slot = 4 * set; slot < 4 * set + 4; ++slot) {
                const JointWeight each = slot < weights_[vertex].size() ? weights_[vertex][slot] : JointWeight();
                joints.push_back(each.joint);
                shares.push_back(each.weight);
            }
        }
        added["JOINTS_" + std::to_string(set)] = file_.addAccessor<std::uint16_t>(
            joints, accessorOf(GltfComponent::UnsignedShort, "VEC4", kept_.size()), vertexView);
        added["WEIGHTS_" + std::to_string(set)] = file_.addAccessor<float>(shares, floats("VEC4"), vertexView);
    }

    /// Most targets move a small part of a mesh.
    std::size_t addSparse(std::span<const Vec3> all, Json accessor) {
        Bytes places;
        Bytes values;
        const auto append = [](Bytes& bytes, const auto& value) {
            std::ranges::copy(std::bit_cast<std::array<std::uint8_t, sizeof value>>(value), std::back_inserter(bytes));
        };
        for (std::uint32_t vertex = 0; vertex < all.size(); ++vertex) {
            // Not every engine reads an accessor that has no data at all.
            if (vertex == 0 || all[vertex].x != 0 || all[vertex].y != 0 || all[vertex].z != 0) {
                append(places, vertex);
                append(values, all[vertex]);
            }
        }
        accessor["sparse"] = {
            {"count", places.size() / sizeof(std::uint32_t)},
            {"indices", {{"bufferView", file_.addView(places)}, {"componentType", GltfComponent::UnsignedInt}}},
            {"values", {{"bufferView", file_.addView(values)}}}};
        return file_.add("accessors", std::move(accessor));
    }

    GlbFile& file_;
    const MeshPart& part_;
    std::span<const std::vector<JointWeight>> weights_;
    std::vector<Vec3> normals_;
    /// The part's vertices that are written, and the place among those of each that it has.
    std::vector<std::uint32_t> kept_;
    std::vector<std::uint32_t> places_;
};

} // namespace

Json addPrimitives(GlbFile& file, const Scene& scene, const MeshPart& part, const MeshForm& form,
                   std::span<const std::vector<JointWeight>> weights) {
    std::map<std::optional<std::size_t>, std::vector<std::uint32_t>> cornersOfMaterial;
    for (std::size_t corner = 0; corner < part.indices.size(); ++corner)
        cornersOfMaterial[part.materials.empty() ? std::nullopt : part.materials[corner / 3]].push_back(
            part.indices[corner]);
    const bool isTextured = std::ranges::any_of(cornersOfMaterial, [&](const auto& entry) {
        return entry.first && (scene.materials[*entry.first].colourImage || scene.materials[*entry.first].normalImage);
    });

    PartWriter writer(file, part, weights);
    Json shared{{"attributes", writer.attributes(isTextured)}};
    for (std::size_t morph = form.firstMorph; morph < form.firstMorph + form.morphCount; ++morph)
        shared["targets"].push_back(writer.target(morph, form.hasMorphNormals));
    Json primitives = Json::array();
    for (const auto& [material, corners] : cornersOfMaterial) {
        primitives.push_back(shared);
        primitives.back()["indices"] = writer.indices(corners);
        if (material)
            primitives.back()["material"] = *material;
    }
    return primitives;
}

} // namespace posepress
