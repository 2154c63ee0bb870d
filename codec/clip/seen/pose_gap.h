#pragma once

#include "codec/clip/seen/body.h"
#include "codec/clip/source_player.h"

namespace posepress {

/// A pose as it should be, beside the one that is played. It can be filled again and again.
struct PosePair {
    explicit PosePair(const Rig& rig)
        : original(rig.bones.size()), decoded(rig.bones.size()), originalWeights(rig.morphs.size()),
          decodedWeights(rig.morphs.size()), originalWorld(rig.bones.size()), decodedWorld(rig.bones.size()) {}

    void findWorld(const Rig& rig) {
        toWorld(rig, original, originalWorld);
        toWorld(rig, decoded, decodedWorld);
    }

    /// It takes a point in the bone's space to its error.
    [[nodiscard]] Eigen::Matrix<double, 3, 4> gapOf(std::size_t bone) const {
        return decodedWorld[bone].matrix() - originalWorld[bone].matrix();
    }

    /// From the original's shell points to the decoded ones, a column each.
    [[nodiscard]] Eigen::Matrix3d shellOffsets(std::size_t bone, const Eigen::Vector3d& shell) const {
        const Eigen::Matrix<double, 3, 4> gap = gapOf(bone);
        return (gap.leftCols<3>() * shell.asDiagonal()).colwise() + gap.col(3);
    }

    std::vector<Transform> original, decoded;
    std::vector<float> originalWeights, decodedWeights;
    std::vector<Affine> originalWorld, decodedWorld;
};

/// The errors of a body's vertices, morphed and skinned, between two poses. The body must outlive it.
class SkinGap {
public:
    explicit SkinGap(const Body& body);

    void load(const PosePair& poses);

    /// Raises each bone's entry to the error of the worst vertex that it weighs on most.
    void raiseToWorst(std::span<float> bonesMetres) const;
    [[nodiscard]] Eigen::Vector3f errorOf(std::size_t vertex) const;
    /// Under the original's morph weights, before skinning.
    [[nodiscard]] Eigen::Vector3f positionOf(std::size_t vertex) const;

private:
    struct Morphing {
        Eigen::Vector3f original = Eigen::Vector3f::Zero();
        Eigen::Vector3f gap = Eigen::Vector3f::Zero();
        bool isListed = false;
    };

    const Body& body_;
    std::vector<Affine> inverseBinds_;
    std::vector<JointGap> gaps_;
    std::vector<Eigen::Matrix3f> decodedAxes_;
    /// For each vertex, if the mesh has morph targets.
    std::vector<Morphing> morphings_;
    std::vector<std::uint32_t> morphedVertices_;
};

} // namespace posepress
