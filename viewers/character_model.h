#pragma once

#include "viewers/bone_shapes.h"
#include "viewers/pose.h"

#include <QVector3D>

#include <memory>

namespace posepress {

/// One entry of a table that shaders read.
using Texel = std::array<float, 4>;

/// The inputs of character.vert.
struct ShaderVertex {
    Vec3 position;
    Vec3 normal;
    std::array<float, 4> joints{};
    std::array<float, 4> weights{};
    float firstMorphOffset = 0;
    float morphOffsetCount = 0;
};

struct ShaderMesh {
    std::vector<ShaderVertex> vertices;
    std::vector<std::uint32_t> indices;
};

/// A mesh and its skeleton, laid out for the character shader. The panes share the geometry, and each has its own pose
/// table. It may be built on any thread, which is worth doing for a large mesh.
class CharacterModel {
public:
    /// The mesh may be empty.
    CharacterModel(std::shared_ptr<const Rig> rig, std::shared_ptr<const Mesh> mesh);

    [[nodiscard]] const Rig& rig() const { return *rig_; }
    [[nodiscard]] const Mesh& mesh() const { return *mesh_; }
    [[nodiscard]] const std::vector<BoneShape>& shapes() const { return shapes_; }
    [[nodiscard]] const ShaderMesh& skin() const { return skin_; }
    [[nodiscard]] const ShaderMesh& bones() const { return bones_; }

    /// Two texels for each offset, grouped by vertex: the position with its target's place in the pose table, then the
    /// normal.
    [[nodiscard]] const std::vector<Texel>& morphOffsetTable() const { return morphOffsetTable_; }

    [[nodiscard]] std::size_t poseTableSize() const { return firstMorphTexel() + rig_->morphs.size(); }
    /// Four texels for each skin joint and then each bone shape: three matrix rows and (heat, selected). One texel
    /// follows for each morph target: (heat, selected, weight).
    [[nodiscard]] std::vector<Texel> poseTable(const Pose& pose, const PoseDisplay& display,
                                               float boneRadiusMetres) const;

    /// Every `stride`th vertex, morphed and skinned.
    [[nodiscard]] std::vector<QVector3D> posedVertices(const Pose& pose, std::size_t stride = 1) const;
    /// Points that outline the posed character, for framing: a sample of its skin, or without one its joints.
    [[nodiscard]] std::vector<QVector3D> outline(const Pose& pose) const;

private:
    [[nodiscard]] std::size_t firstMorphTexel() const { return 4 * (mesh_->joints.size() + shapes_.size()); }
    void addMorphOffsets();
    [[nodiscard]] QVector3D morphedVertex(std::size_t index, const Pose& pose) const;

    std::shared_ptr<const Rig> rig_;
    std::shared_ptr<const Mesh> mesh_;
    std::vector<BoneShape> shapes_;
    ShaderMesh skin_;
    ShaderMesh bones_;
    std::vector<Texel> morphOffsetTable_;
};

} // namespace posepress
