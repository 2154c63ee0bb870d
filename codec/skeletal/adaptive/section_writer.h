#pragma once

#include "codec/core/byte_writer.h"
#include "codec/skeletal/adaptive/clip_plan.h"
#include "codec/skeletal/adaptive/quantized_track.h"

namespace posepress::adaptive {

/// Writes the adaptive section of a clip. `knots` and each segment's tracks run parallel to the plan's lane tracks.
/// Adds the bits that belong to each track, by its number, to `trackBits`.
void writeSection(const ClipPlan& plan, std::span<const TrackKnots> knots, std::span<const Segment> segments,
                  ByteWriter& out, std::span<std::size_t> trackBits);

} // namespace posepress::adaptive
