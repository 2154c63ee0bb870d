#pragma once

#include "codec/clip/looks.h"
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
    /// Its submesh's place in the pose table, or 0 for none.
    float submeshTexel = 0;
    /// As on the screen.
    std::array<float, 4> colour{1, 1, 1, 1};
    std::array<float, 2> uv{};
    /// 0 where the mesh has no colour of its own.
    float paintedShare = 0;
};

struct ShaderMesh {
    std::vector<ShaderVertex> vertices;
    std::vector<std::uint32_t> indices;
};

/// A run of a mesh's indices.
struct Batch {
    Finish finish;
    std::size_t firstIndex = 0;
    std::size_t indexCount = 0;
};

/// A mesh and its skeleton, laid out for the character shader. The panes share the geometry, and each has its own pose
/// table. It may be built on any thread, which is worth doing for a large mesh.
class CharacterModel {
public:
    /// The mesh may be empty.
    CharacterModel(std::shared_ptr<const Rig> rig, std::shared_ptr<const Mesh> mesh,
                   std::shared_ptr<const Looks> looks = std::make_shared<const Looks>());

    [[nodiscard]] const Rig& rig() const { return *rig_; }
    [[nodiscard]] const Mesh& mesh() const { return *mesh_; }
    [[nodiscard]] const std::shared_ptr<const Looks>& looks() const { return looks_; }
    [[nodiscard]] const std::vector<BoneShape>& shapes() const { return shapes_; }
    [[nodiscard]] const ShaderMesh& skin() const { return skin_; }
    [[nodiscard]] const std::vector<Batch>& batches() const { return batches_; }
    [[nodiscard]] const ShaderMesh& bones() const { return bones_; }

    /// Two texels for each offset, grouped by vertex: the position with its target's place in the pose table, then the
    /// normal.
    [[nodiscard]] const std::vector<Texel>& morphOffsetTable() const { return morphOffsetTable_; }

    [[nodiscard]] std::size_t poseTableSize() const { return firstSubmeshTexel() + mesh_->submeshes.size(); }
    /// Five texels for each skin joint and then each bone shape: three matrix rows, the heat's colour and place, and
    /// (selected, over tolerance). Each morph target has the last two, with its weight third in the last. Each submesh
    /// has one, which starts with 1 if it is hidden.
    [[nodiscard]] std::vector<Texel> poseTable(const Pose& pose, const PoseDisplay& display,
                                               float boneRadiusMetres) const;

    /// Every `stride`th vertex, morphed and skinned.
    [[nodiscard]] std::vector<QVector3D> posedVertices(const Pose& pose, std::size_t stride = 1) const;
    [[nodiscard]] QVector3D posedPoint(const SkinPoint& point, const Pose& pose) const;
    /// Which way the skin faces there. Zero for a point that is no vertex.
    [[nodiscard]] QVector3D posedNormal(const SkinPoint& point, const Pose& pose) const;
    /// Points that outline the posed character, for framing: a sample of its skin without its props and hidden parts,
    /// or else its joints.
    [[nodiscard]] std::vector<QVector3D> outline(const Pose& pose, const PoseDisplay& display = {}) const;
    /// Nothing in a mesh without submeshes.
    [[nodiscard]] std::optional<std::size_t> submeshOf(std::size_t vertex) const;

private:
    static constexpr std::size_t texelsPerJoint = 5;
    static constexpr std::size_t texelsPerMorph = 2;

    [[nodiscard]] std::size_t firstMorphTexel() const {
        return texelsPerJoint * (mesh_->joints.size() + shapes_.size());
    }
    [[nodiscard]] std::size_t firstSubmeshTexel() const {
        return firstMorphTexel() + texelsPerMorph * rig_->morphs.size();
    }
    void addMorphOffsets();
    void paint(const Looks& looks);
    [[nodiscard]] std::vector<Matrix> skinningOf(const Pose& pose) const;
    [[nodiscard]] QVector3D posedVertex(std::size_t index, const Pose& pose, std::span<const Matrix> skinning) const;

    std::shared_ptr<const Rig> rig_;
    std::shared_ptr<const Mesh> mesh_;
    std::shared_ptr<const Looks> looks_;
    std::vector<BoneShape> shapes_;
    /// It starts with the mesh's vertices. Those that have a second look follow.
    ShaderMesh skin_;
    std::vector<Batch> batches_;
    ShaderMesh bones_;
    std::vector<Texel> morphOffsetTable_;
    /// For each submesh.
    std::vector<bool> isProp_;
};

} // namespace posepress
