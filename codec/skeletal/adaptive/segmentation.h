#pragma once

#include "codec/core/work.h"
#include "codec/skeletal/adaptive/lane_track.h"
#include "codec/skeletal/adaptive/segment_shape.h"

namespace posepress::adaptive {

/// The frames at which segments meet, from the first to the last, chosen for the fewest estimated bits. Knots land on
/// cuts and glitches, which would otherwise widen every detail around them.
[[nodiscard]] std::vector<std::size_t> chooseKnots(std::span<const LaneTrack> tracks, std::size_t frameCount,
                                                   const Work& work);

/// The shape that best predicts the frames between two knots: round for smooth motion, straight for noisy.
[[nodiscard]] SegmentShape chooseShape(std::span<const LaneTrack> tracks, std::size_t firstFrame,
                                       std::size_t lastFrame);

} // namespace posepress::adaptive
