#pragma once

#include "codec/analysis/decoding.h"
#include "codec/clip/shell.h"

namespace posepress {

/// An original pose and its decoded one, in local and in object space. It can be filled again and again.
struct PosePair {
    explicit PosePair(const Rig& rig)
        : original(rig.bones.size()), decoded(rig.bones.size()), originalWorld(rig.bones.size()),
          decodedWorld(rig.bones.size()) {}

    void loadLocal(const Decoding& decoding, std::size_t frame) {
        original.assign(decoding.original.pose(frame).begin(), decoding.original.pose(frame).end());
        decoding.decoded.samplePose({static_cast<std::uint32_t>(frame)}, decoded.data());
    }

    void findWorld(const Rig& rig) {
        toWorld(rig, original, originalWorld);
        toWorld(rig, decoded, decodedWorld);
    }

    void load(const Decoding& decoding, std::size_t frame) {
        loadLocal(decoding, frame);
        findWorld(decoding.rig);
    }

    /// From the original's shell points to the decoded ones, a column each.
    [[nodiscard]] Eigen::Matrix3d shellOffsets(std::size_t bone, const Shell& shell) const {
        const Eigen::Matrix<double, 3, 4> gap = decodedWorld[bone].matrix() - originalWorld[bone].matrix();
        return (gap.leftCols<3>() * shell.asDiagonal()).colwise() + gap.col(3);
    }

    std::vector<Transform> original, decoded;
    std::vector<Affine> originalWorld, decodedWorld;
};

} // namespace posepress
