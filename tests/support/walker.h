#pragma once

#include "codec/clip/asset.h"

namespace posepress::testing {

struct Walk {
    std::string name = "walk";
    std::size_t frameCount = 360;
    double fps = 120;
    /// Picks the pace, the heading, how the path bends, and how the arms and the head move.
    unsigned seed = 1;
    /// 1 for legs of 0.84 m.
    float size = 1;
};

/// A person whose feet, "lFoot" and "rFoot", are each exactly still for 60% of a stride, on legs that come within a
/// hundredth of full extension. The fingers never move.
[[nodiscard]] Asset walker(const Walk& walk = {});

} // namespace posepress::testing
