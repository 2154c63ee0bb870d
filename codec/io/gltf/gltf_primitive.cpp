#include "codec/io/gltf/gltf_primitive.h"

#include "codec/io/gltf/gltf_document.h"

#include <algorithm>
#include <numeric>

namespace posepress {
namespace {

enum Mode : std::size_t { Triangles = 4, TriangleStrip, TriangleFan };

/// Empty if there is no such attribute.
std::vector<Vec3> readVectors(GltfAccessors& accessors, const JsonObject& attributes, const std::string& name) {
    std::vector<Vec3> vectors;
    if (const std::optional<std::size_t> accessor = gltfIndex(attributes, name)) {
        const std::vector<float> floats = accessors.floats(*accessor, 3);
        for (std::size_t i = 0; i < floats.size(); i += 3)
            vectors.push_back({floats[i], floats[i + 1], floats[i + 2]});
    }
    return vectors;
}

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
    if (std::ranges::any_of(corners, [&](std::uint32_t vertex) { return vertex >= vertexCount; }))
        throw Error("a triangle refers to a vertex that does not exist");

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

void readInfluences(GltfAccessors& accessors, const JsonObject& attributes, MeshPart& part) {
    for (int set = 0;; ++set) {
        const auto jointAccessor = gltfIndex(attributes, "JOINTS_" + std::to_string(set));
        const auto weightAccessor = gltfIndex(attributes, "WEIGHTS_" + std::to_string(set));
        if (!jointAccessor || !weightAccessor)
            return;
        const std::vector<std::uint32_t> joints = accessors.indices(*jointAccessor, 4);
        const std::vector<float> weights = accessors.floats(*weightAccessor, 4);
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

std::vector<MorphOffset> readOffsets(GltfAccessors& accessors, const JsonObject& target, const MeshPart& part) {
    std::vector<Vec3> positions = readVectors(accessors, target, "POSITION");
    std::vector<Vec3> normals = readVectors(accessors, target, "NORMAL");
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

} // namespace

std::optional<MeshPart> readPrimitive(GltfAccessors& accessors, const JsonObject& primitive,
                                      std::span<const MeshPart::Joint> joints, std::size_t firstMorph) {
    const std::size_t mode = gltfIndex(primitive, "mode").value_or(Triangles);
    const std::optional<JsonObject> attributes = primitive.object("attributes");
    if (mode < Triangles || mode > TriangleFan || !attributes || !attributes->find("POSITION"))
        return std::nullopt;

    MeshPart part;
    part.positions = readVectors(accessors, *attributes, "POSITION");
    part.normals = readVectors(accessors, *attributes, "NORMAL");
    checkVertexCount(part.normals.size(), part);
    part.indices = readTriangles(accessors, primitive, mode, part.positions.size());
    if (!joints.empty() && attributes->find("JOINTS_0")) {
        accessors.spend(joints.size(), sizeof(MeshPart::Joint) / sizeof(float));
        part.joints.assign(joints.begin(), joints.end());
        readInfluences(accessors, *attributes, part);
    }
    for (const JsonObject& target : primitive.objects("targets"))
        part.shapes.push_back({firstMorph + part.shapes.size(), readOffsets(accessors, target, part)});
    return part;
}

} // namespace posepress
