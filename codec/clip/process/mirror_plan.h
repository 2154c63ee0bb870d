#pragma once

#include "codec/clip/geometry.h"
#include "codec/clip/mesh.h"
#include "codec/clip/process/sides.h"

namespace posepress {

/// A turn, times a sign. With -1 it swaps handedness.
struct SignedTurn {
    Eigen::Quaterniond turn = Eigen::Quaterniond::Identity();
    double sign = 1;
};

/// How a rig's poses are mirrored. A bone goes to `plane * world(other) * axes`, where `axes` makes up for whatever
/// way the two bones' own axes point. Locally that is `inverse(parent's axes) * local(other) * axes`.
struct MirrorPlan {
    /// Throws Error for pairs that the rig lacks or that cannot swap, and if there are none. The first pair that names
    /// a bone counts, and only those up to `chosenCount` must fit.
    MirrorPlan(const Rig& rig, const Mesh& mesh, std::span<const SidePair> pairs, std::size_t chosenCount);

    /// For each bone and each morph target: the one on the other side, or itself.
    std::vector<std::size_t> otherBones;
    std::vector<std::size_t> otherMorphs;
    /// Nothing for a bone that only one side has, such as a sword's. It keeps its own motion.
    std::vector<std::optional<SignedTurn>> axes;
    /// The mirror goes through the origin, across X or Z.
    Eigen::Index planeAxis = 0;
    SignedTurn plane;
    /// How far the pose that tells the axes is from symmetric, as a share of its width.
    double asymmetry = 0;
};

} // namespace posepress
