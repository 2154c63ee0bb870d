#pragma once

#include "codec/clip/rig.h"

#include <span>

namespace posepress {

/// Two bones, or two morph targets.
struct SidePair {
    std::string left;
    std::string right;

    bool operator==(const SidePair&) const = default;
};

/// The bones, and then the morph targets, whose names differ only in their side: "LeftArm", "arm.L", "l_arm", "lArm".
[[nodiscard]] std::vector<SidePair> findSidePairs(const Rig& rig);

/// The name with each word that tells a side swapped: "step_left" gives "step_right", and "upright" stays.
[[nodiscard]] std::string withSidesSwapped(const std::string& name);

} // namespace posepress
