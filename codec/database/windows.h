#pragma once

#include "codec/database/anatomy.h"

#include <posepress/format/motion_symbols.h>

namespace posepress::database {

using runtime::format::motion::orders;

/// A stretch of a motion as one cubic for each marker, moved to a common position and heading.
struct Window {
    FrameSpan frames;
    /// What moves it back: steps of a turn about Y, and steps along the ground from the motion's origin.
    std::int32_t heading = 0;
    std::int32_t x = 0;
    std::int32_t z = 0;
    /// For each of the four terms of the cubic, all marker values.
    std::vector<float> terms;

    /// How many frames its error counts for.
    [[nodiscard]] float weight() const {
        return static_cast<float>(std::max<std::size_t>(frames.last - frames.first, 1));
    }
};

struct WindowRules {
    std::size_t longestFrames = 0;
    /// The squared marker error, summed over frames, that one more window must save.
    double price = 0;
    /// A marker that strays this far for a frame or two is a glitch, and is left out of the fit.
    float glitchMetres = 0;
    float placeStepMetres = 0;
};

/// A point on the ground, halfway through a motion's travels.
[[nodiscard]] Vec3 originOf(const BodyPaths& paths);

[[nodiscard]] std::vector<Window> cutIntoWindows(const Anatomy& anatomy, const BodyPaths& paths, const Vec3& origin,
                                                 const WindowRules& rules);

} // namespace posepress::database
