#include "codec/io/gltf/gltf_primitive.h"

#include "codec/io/gltf/gltf_document.h"

#include <algorithm>
#include <numeric>

namespace posepress {
namespace {

using Attributes = std::map<std::string, int>;

/// Empty if there is no such attribute.
std::vector<Vec3> readVectors(GltfAccessors& accessors, const Attributes& attributes, const std::string& name) {
    std::vector<Vec3> vectors;
    if (attributes.contains(name)) {
        const std::vector<float> floats = accessors.floats(attributes.at(name), 3);
        for (std::size_t i = 0; i < floats.size(); i += 3)
            vectors.push_back({floats[i], floats[i + 1], floats[i + 2]});
    }
    return vectors;
}

void checkVertexCount(std::size_t count, const MeshPart& part) {
    if (count != 0 && count != part.positions.size())
        throw Error("the attributes of a mesh differ in their number of vertices");
}

std::vector<std::uint32_t> readTriangles(GltfAccessors& accessors, const tinygltf::Primitive& primitive,
                                         std::size_t vertexCount) {
    std::vector<std::uint32_t> corners;
    if (primitive.indices != -1) {
        corners = accessors.indices(primitive.indices, 1);
    } else {
        corners.resize(vertexCount);
        std::iota(corners.begin(), corners.end(), 0U);
    }
    if (std::ranges::any_of(corners, [&](std::uint32_t vertex) { return vertex >= vertexCount; }))
        throw Error("a triangle refers to a vertex that does not exist");

    if (primitive.mode == TINYGLTF_MODE_TRIANGLES) {
        corners.resize(corners.size() / 3 * 3);
        return corners;
    }
    std::vector<std::uint32_t> triangles;
    for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
        if (primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN)
            triangles.insert(triangles.end(), {corners[i + 1], corners[i + 2], corners[0]});
        else
            triangles.insert(triangles.end(), {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
    }
    return triangles;
}

void readInfluences(GltfAccessors& accessors, const Attributes& attributes, MeshPart& part) {
    for (int set = 0;; ++set) {
        const auto jointAccessor = attributes.find("JOINTS_" + std::to_string(set));
        const auto weightAccessor = attributes.find("WEIGHTS_" + std::to_string(set));
        if (jointAccessor == attributes.end() || weightAccessor == attributes.end())
            return;
        const std::vector<std::uint32_t> joints = accessors.indices(jointAccessor->second, 4);
        const std::vector<float> weights = accessors.floats(weightAccessor->second, 4);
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

std::vector<MorphOffset> readOffsets(GltfAccessors& accessors, const Attributes& target, const MeshPart& part) {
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

std::optional<MeshPart> readPrimitive(GltfAccessors& accessors, const tinygltf::Primitive& primitive,
                                      std::span<const MeshPart::Joint> joints, std::size_t firstMorph) {
    const bool hasTriangles = primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.mode <= TINYGLTF_MODE_TRIANGLE_FAN;
    if (!hasTriangles || !primitive.attributes.contains("POSITION"))
        return std::nullopt;

    MeshPart part;
    part.positions = readVectors(accessors, primitive.attributes, "POSITION");
    part.normals = readVectors(accessors, primitive.attributes, "NORMAL");
    checkVertexCount(part.normals.size(), part);
    part.indices = readTriangles(accessors, primitive, part.positions.size());
    if (!joints.empty() && primitive.attributes.contains("JOINTS_0")) {
        accessors.spend(joints.size(), sizeof(MeshPart::Joint) / sizeof(float));
        part.joints.assign(joints.begin(), joints.end());
        readInfluences(accessors, primitive.attributes, part);
    }
    for (const Attributes& target : primitive.targets)
        part.shapes.push_back({firstMorph + part.shapes.size(), readOffsets(accessors, target, part)});
    return part;
}

} // namespace posepress
