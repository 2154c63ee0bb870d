#pragma once

#include "codec/database/anatomy.h"

namespace posepress::database {

struct StillnessRules {
    double metresPerSecond = 0;
    /// The time over which a wobbling foot's speed is taken. At 0 only that from frame to frame counts.
    double wobbleSeconds = 0;
};

/// The speed below which a foot counts as planted unless the settings say otherwise.
[[nodiscard]] double usualPlantSpeed(const Anatomy& anatomy);

/// The stretches in which the foot, or the tip that it rolls over, is slower than the rules' speed.
[[nodiscard]] std::vector<FrameSpan> findPlantedSpans(const Anatomy& anatomy, const BodyPaths& paths, std::size_t leg,
                                                      float fps, const StillnessRules& rules);

/// In order, with those that touch or overlap made one.
[[nodiscard]] std::vector<FrameSpan> mergedSpans(std::vector<FrameSpan> spans);

} // namespace posepress::database
