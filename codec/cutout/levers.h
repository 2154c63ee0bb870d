#pragma once

#include "codec/cutout/error_gauge.h"
#include "codec/cutout/key_poses.h"

namespace posepress::cutout {

inline constexpr std::array<format::Group, 3> boneGroups{format::Angles, format::Scales, format::Positions};

/// How many pixels something moves at most when a column changes by 1. They are estimates: a gauge has the last word.
using Levers = PerGroup<std::vector<double>>;

/// Those of a rig that nothing hangs on, to be raised pose by pose.
[[nodiscard]] Levers leastLevers(const KeyedArmature& rig);
/// The last three have one for each bone.
void raiseLevers(Levers& levers, const KeyedArmature& rig, std::span<const Outline> outlines, const Matrix2* world,
                 const float* scalesX, const float* scalesY);

/// How much a matrix stretches its longer axis.
[[nodiscard]] double largestScale(const Matrix2& matrix);

} // namespace posepress::cutout
