#pragma once

#include "codec/core/container.h"
#include "codec/keyposes/key_poses.h"

namespace posepress::keyposes {

/// For each column of each group, the largest step that its values may be rounded to, or 0 to keep them as they are.
/// An empty group is kept as it is.
using Steps = PerGroup<std::vector<double>>;

/// The step that gets a column into this many bits a key pose. 0 for one that never moves.
[[nodiscard]] double stepForBits(std::span<const float> column, float restValue, int bits);

/// Throws Error for a marker on a bone that is not there.
[[nodiscard]] PackEntry writeRig(const KeyedRig& rig);
[[nodiscard]] PackEntry writeAnimation(const KeyedRig& rig, const KeyedAnimation& animation, const Steps& steps = {});

} // namespace posepress::keyposes
