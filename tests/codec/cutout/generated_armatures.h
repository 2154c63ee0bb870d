#pragma once

#include "codec/cutout/armature.h"

namespace posepress::testing {

/// A rig with a little of everything: all inherit flags, skew, mirroring, spins, steps, curves that overshoot or have
/// several segments, keys past the end, colours, images, draw order and markers. A seed gives the same rig everywhere.
[[nodiscard]] cutout::Armature randomRig(unsigned seed, std::size_t boneCount, std::size_t animationCount = 2);

/// One bone, "arm", that turns by these keys in "turn", at 10 frames a second.
[[nodiscard]] cutout::Armature turningArm(const cutout::Keys& keys);

} // namespace posepress::testing
