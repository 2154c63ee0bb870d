#pragma once

#include "codec/cutout/armature.h"

namespace posepress::testing {

/// A random rig with weighted meshes on its slots, deform keys that overshoot or step, a second skin and events.
[[nodiscard]] cutout::Armature randomMeshRig(unsigned seed, std::size_t boneCount);

/// The same, with bones of each way of inheriting, and with constraints of each kind whose mixes are keyed.
[[nodiscard]] cutout::Armature randomConstrainedRig(unsigned seed);

} // namespace posepress::testing
