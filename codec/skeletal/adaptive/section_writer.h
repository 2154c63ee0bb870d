#pragma once

#include "codec/core/byte_writer.h"
#include "codec/skeletal/adaptive/quantized_track.h"

namespace posepress::adaptive {

/// Writes the adaptive section of a clip. `knots` and each segment's tracks run parallel to `tracks`.
void writeSection(std::size_t boneCount, std::span<const LaneTrack> tracks, std::span<const TrackKnots> knots,
                  std::span<const Segment> segments, ByteWriter& out);

/// The bits of that section that belong to one of the tracks: its references, and its lanes with their widths and
/// units. Knots count at the width that they need, not at that of their batch.
[[nodiscard]] std::size_t ownBits(std::size_t index, const LaneTrack& track, const TrackKnots& knots,
                                  std::span<const Segment> segments);

} // namespace posepress::adaptive
