#pragma once

#include "codec/skeletal/adaptive/quantized_track.h"
#include "codec/skeletal/byte_writer.h"

namespace posepress::adaptive {

/// Writes the adaptive section of a clip. `knots` and each segment's tracks run parallel to `tracks`.
void writeSection(std::size_t boneCount, std::span<const LaneTrack> tracks, std::span<const TrackKnots> knots,
                  std::span<const Segment> segments, ByteWriter& out);

} // namespace posepress::adaptive
