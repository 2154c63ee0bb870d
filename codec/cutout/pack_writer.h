#pragma once

#include "codec/core/container.h"
#include "codec/cutout/key_poses.h"

namespace posepress::cutout {

/// For each column of each group, the largest step that its values may be rounded to, or 0 to keep them as they are.
/// An empty group is kept as it is.
using Steps = PerGroup<std::vector<double>>;

/// The step that gets a column into this many bits a key pose. 0 for one that never moves.
[[nodiscard]] double stepForBits(std::span<const float> column, float restValue, int bits);

[[nodiscard]] PackEntry writeAnimation(const KeyedArmature& rig, const KeyedAnimation& animation,
                                       const Steps& steps = {});

} // namespace posepress::cutout
