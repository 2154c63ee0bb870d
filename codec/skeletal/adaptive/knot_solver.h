#pragma once

#include "codec/skeletal/adaptive/quantized_track.h"
#include "codec/skeletal/adaptive/target.h"

namespace posepress::adaptive {

/// The coarsest units, up to `largestUnits`, at which a track meets its target at every knot; nothing if no field
/// is wide enough.
[[nodiscard]] std::optional<TrackKnots> solveKnots(std::span<const Target> targets, std::size_t laneCount,
                                                   const LaneValues& largestUnits);

} // namespace posepress::adaptive
