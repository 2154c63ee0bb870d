#include "codec/io/gltf/gltf_primitive.h"

#include "codec/io/gltf/gltf_document.h"
#include "codec/io/gltf/gltf_draco.h"

#include <algorithm>
#include <numeric>

namespace posepress {
namespace {

enum Mode : std::size_t { Triangles = 4, TriangleStrip, TriangleFan };

/// The attributes of a primitive or of a morph target, whether Draco or accessors hold them.
struct VertexAttributes {
    GltfAccessors& accessors;
    const JsonObject& accessorOfName;
    const DracoPrimitive* draco = nullptr;

    /// Each is empty if there is no such attribute.
    [[nodiscard]] std::vector<float> floats(const std::string& name, std::size_t width) const {
        const std::optional<std::size_t> accessor = gltfIndex(accessorOfName, name);
        if (!accessor)
            return {};
        std::optional<std::vector<float>> unpacked = draco ? draco->attribute(name, width) : std::nullopt;
        if (!unpacked)
            return accessors.floats(*accessor, width);
        if (const float fullScale = accessors.fullScale(*accessor); fullScale != 1)
            for (float& value : *unpacked)
                value = std::max(value / fullScale, -1.0F);
        return std::move(*unpacked);
    }

    [[nodiscard]] std::vector<Vec3> vectors(const std::string& name) const {
        const std::vector<float> components = floats(name, 3);
        std::vector<Vec3> vectors;
        for (std::size_t i = 0; i < components.size(); i += 3)
            vectors.push_back({components[i], components[i + 1], components[i + 2]});
        return vectors;
    }

    /// Four to a vertex. The attribute must be there.
    [[nodiscard]] std::vector<std::uint32_t> joints(const std::string& name) const {
        const std::optional<std::vector<float>> unpacked = draco ? draco->attribute(name, 4) : std::nullopt;
        if (!unpacked)
            return accessors.indices(requiredIndex(accessorOfName, name), 4);
        constexpr float noJoint = 1 << 24;
        std::vector<std::uint32_t> joints(unpacked->size());
        std::ranges::transform(*unpacked, joints.begin(), [](float joint) {
            return static_cast<std::uint32_t>(joint >= 0 && joint < noJoint ? joint + 0.5F : noJoint);
        });
        return joints;
    }
};

void checkVertexCount(std::size_t count, const MeshPart& part) {
    if (count != 0 && count != part.positions.size())
        throw Error("the attributes of a mesh differ in their number of vertices");
}

std::vector<std::uint32_t> readTriangles(GltfAccessors& accessors, const JsonObject& primitive, std::size_t mode,
                                         std::size_t vertexCount) {
    std::vector<std::uint32_t> corners;
    if (const std::optional<std::size_t> indices = gltfIndex(primitive, "indices")) {
        corners = accessors.indices(*indices, 1);
    } else {
        corners.resize(vertexCount);
        std::iota(corners.begin(), corners.end(), 0U);
    }

    if (mode == Triangles) {
        corners.resize(corners.size() / 3 * 3);
        return corners;
    }
    std::vector<std::uint32_t> triangles;
    for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
        if (mode == TriangleFan)
            triangles.insert(triangles.end(), {corners[i + 1], corners[i + 2], corners[0]});
        else
            triangles.insert(triangles.end(), {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
    }
    return triangles;
}

void readInfluences(const VertexAttributes& attributes, MeshPart& part) {
    for (int set = 0;; ++set) {
        const std::string jointsName = "JOINTS_" + std::to_string(set);
        const std::string weightsName = "WEIGHTS_" + std::to_string(set);
        if (!attributes.accessorOfName.find(jointsName) || !attributes.accessorOfName.find(weightsName))
            return;
        const std::vector<std::uint32_t> joints = attributes.joints(jointsName);
        const std::vector<float> weights = attributes.floats(weightsName, 4);
        checkVertexCount(joints.size() / 4, part);
        checkVertexCount(weights.size() / 4, part);
        for (std::size_t i = 0; i < std::min(joints.size(), weights.size()); ++i) {
            if (weights[i] == 0)
                continue;
            if (joints[i] >= part.joints.size())
                throw Error("a vertex refers to a joint that its skin does not have");
            part.influences.push_back({static_cast<std::uint32_t>(i / 4), joints[i], weights[i]});
        }
    }
}

std::vector<MorphOffset> readOffsets(const VertexAttributes& target, const MeshPart& part) {
    std::vector<Vec3> positions = target.vectors("POSITION");
    std::vector<Vec3> normals = target.vectors("NORMAL");
    checkVertexCount(positions.size(), part);
    checkVertexCount(normals.size(), part);
    positions.resize(std::max(positions.size(), normals.size()));
    normals.resize(positions.size());

    const auto isZero = [](const Vec3& v) { return v.x == 0 && v.y == 0 && v.z == 0; };
    std::vector<MorphOffset> offsets;
    for (std::uint32_t vertex = 0; vertex < positions.size(); ++vertex)
        if (!isZero(positions[vertex]) || !isZero(normals[vertex]))
            offsets.push_back({vertex, positions[vertex], normals[vertex]});
    return offsets;
}

void readLooks(const VertexAttributes& vertices, const JsonObject& primitive, const std::vector<UvMapping>& mappings,
               MeshPart& part) {
    if (const std::optional<std::size_t> material = gltfIndex(primitive, "material")) {
        const UvMapping& mapping = gltfItem(mappings, *material, "material");
        part.materials.assign(part.indices.size() / 3, material);
        const std::vector<float> uvs = vertices.floats("TEXCOORD_" + std::to_string(mapping.set), 2);
        checkVertexCount(uvs.size() / 2, part);
        for (std::size_t i = 0; i < uvs.size(); i += 2)
            part.uvs.push_back(mapping.map(uvs[i], uvs[i + 1]));
    }
    if (const std::optional<std::size_t> accessor = gltfIndex(vertices.accessorOfName, "COLOR_0")) {
        const std::size_t width = vertices.accessors.hasFourComponents(*accessor) ? 4 : 3;
        const std::vector<float> colours = vertices.floats("COLOR_0", width);
        checkVertexCount(colours.size() / width, part);
        for (std::size_t i = 0; i < colours.size(); i += width)
            part.colours.push_back({colours[i], colours[i + 1], colours[i + 2], width == 4 ? colours[i + 3] : 1});
    }
}

} // namespace

std::optional<MeshPart> readPrimitive(GltfAccessors& accessors, const JsonObject& primitive,
                                      std::span<const MeshPart::Joint> joints, std::size_t firstMorph,
                                      const std::optional<std::vector<UvMapping>>& mappings) {
    const std::size_t mode = gltfIndex(primitive, "mode").value_or(Triangles);
    const std::optional<JsonObject> attributes = primitive.object("attributes");
    if (mode < Triangles || mode > TriangleFan || !attributes || !attributes->find("POSITION"))
        return std::nullopt;

    std::optional<DracoPrimitive> draco;
    if (const std::optional<JsonObject> extension = gltfExtension(primitive, "KHR_draco_mesh_compression"))
        draco.emplace(accessors, *extension);
    const VertexAttributes vertices{accessors, *attributes, draco ? &*draco : nullptr};

    MeshPart part;
    part.positions = vertices.vectors("POSITION");
    part.normals = vertices.vectors("NORMAL");
    checkVertexCount(part.normals.size(), part);
    part.indices = draco ? draco->triangles() : readTriangles(accessors, primitive, mode, part.positions.size());
    if (std::ranges::any_of(part.indices, [&](std::uint32_t vertex) { return vertex >= part.positions.size(); }))
        throw Error("a triangle refers to a vertex that does not exist");
    if (!joints.empty() && attributes->find("JOINTS_0")) {
        accessors.spend(joints.size(), sizeof(MeshPart::Joint) / sizeof(float));
        part.joints.assign(joints.begin(), joints.end());
        readInfluences(vertices, part);
    }
    for (const JsonObject& target : primitive.objects("targets"))
        part.shapes.push_back({firstMorph + part.shapes.size(), readOffsets({accessors, target}, part)});
    if (mappings)
        readLooks(vertices, primitive, *mappings, part);
    return part;
}

} // namespace posepress
