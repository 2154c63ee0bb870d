#pragma once

#include <string>

namespace posepress::testing {

/// One rig in both of DragonBones' forms. It has a weighted mesh of the region "plain", IK, and a timeline of each
/// kind.
struct DragonBonesTwins {
    std::string json, binary;
};

[[nodiscard]] DragonBonesTwins dragonBonesTwins();

} // namespace posepress::testing
