#pragma once

#include "codec/clip/rig.h"

#include <algorithm>
#include <array>

namespace posepress {

struct Vertex {
    Vec3 position;
    Vec3 normal;
    /// Indices into Mesh::joints, with weights that add up to 1.
    std::array<std::uint16_t, 4> joints{};
    std::array<float, 4> weights{};
};

/// A vertex lands at the weighted sum of world[bone] * inverseBind * position.
struct SkinJoint {
    std::size_t bone = 0;
    Matrix inverseBind;
};

/// What a morph target adds to one vertex at a weight of 1, before skinning.
struct MorphOffset {
    std::uint32_t vertex = 0;
    Vec3 position;
    Vec3 normal;
};

/// A joint of a vertex that has more than four. Its weight is on the scale on which those four add up to 1.
struct FurtherInfluence {
    std::uint32_t vertex = 0;
    std::uint16_t joint = 0;
    float weight = 0;
};

/// What an artist knows as one mesh: a run of vertices, and the run of indices that uses them.
struct Submesh {
    /// Several may have the same.
    std::string name;
    std::uint32_t firstVertex = 0;
    std::uint32_t vertexCount = 0;
    std::uint32_t firstIndex = 0;
    std::uint32_t indexCount = 0;
};

/// All of a file's skinned and bone-parented geometry as one triangle list. A rigid mesh is skinned to one joint.
struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<SkinJoint> joints;
    /// One list for each of the rig's morph targets.
    std::vector<std::vector<MorphOffset>> morphOffsets;
    /// They are measured, and not drawn.
    std::vector<FurtherInfluence> furtherInfluences = {};
    /// Of an imported mesh: its parts in order, and the file that has its materials.
    std::vector<Submesh> submeshes = {};
    std::string file = {};

    [[nodiscard]] const SkinJoint& strongestJoint(const Vertex& vertex) const {
        const auto slot = std::max_element(vertex.weights.begin(), vertex.weights.end()) - vertex.weights.begin();
        return joints[vertex.joints[static_cast<std::size_t>(slot)]];
    }
};

/// How far a weight of 1 moves each morph target's furthest vertex at rest. One that moves none keeps the rig's figure.
[[nodiscard]] std::vector<double> morphReachesMetres(const Mesh& mesh, const Rig& rig);

} // namespace posepress
