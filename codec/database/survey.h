#pragma once

#include "codec/database/motion_source.h"

#include <posepress/format/motion_math.h>

#include <array>

namespace posepress::database {

using runtime::format::normalizedOrIdentity;
using runtime::format::product;
using runtime::format::motion::Placement;

/// A bone in the world. Its scale is that of all the bones down to it, taken as uniform.
struct PlacedBone : Placement {
    float scale = 1;
};

void placeBones(const Rig& rig, std::span<const Transform> local, std::span<PlacedBone> world);

/// What a bone does over all the motions.
struct BoneHabits {
    /// The furthest that it gets from its pose in the middle of any one motion.
    float turnRadians = 0;
    float shiftMetres = 0;
    /// The share of frames that it spends near the bottom of the figure.
    double lowShare = 0;
    /// By rows, the sum of each turn times itself, in the bone's space. Its main axis is that of a hinge.
    std::array<Vec3, 3> turnScatter;
};

struct MotionFacts {
    std::size_t frameCount = 0;
    float fps = 0;
    std::vector<Transform> middlePose;
};

struct Survey {
    std::vector<BoneHabits> bones;
    std::vector<MotionFacts> motions;
    std::size_t frameCount = 0;
    /// About what a database cannot hold. Each names a file.
    std::vector<std::string> warnings;
};

[[nodiscard]] Survey surveyMotions(const MotionSource& source, const Work& work);

} // namespace posepress::database
