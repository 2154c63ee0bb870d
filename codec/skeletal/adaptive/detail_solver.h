#pragma once

#include "codec/skeletal/adaptive/quantized_track.h"
#include "codec/skeletal/adaptive/target.h"

namespace posepress::adaptive {

/// What one track's knots give to the segment between two of them.
struct SegmentEnds {
    LaneIntegers knotUnitCodes;
    LaneValues firstMultiples;
    LaneValues lastMultiples;
};

/// Searches for the units and widths that meet a target at each node of a segment with the fewest bits; nothing if
/// no field is wide enough.
[[nodiscard]] std::optional<TrackDetails> solveDetails(const SegmentShape& shape, const SegmentEnds& ends,
                                                       std::span<const Target> targets, std::size_t laneCount);

/// Bit for bit the lanes that the runtime reads at a node.
[[nodiscard]] LaneValues decodeNode(const SegmentShape& shape, const SegmentEnds& ends, const TrackDetails& details,
                                    std::size_t node);

} // namespace posepress::adaptive
