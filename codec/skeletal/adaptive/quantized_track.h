#pragma once

#include "codec/skeletal/adaptive/lane_track.h"
#include "codec/skeletal/adaptive/segment_shape.h"

namespace posepress::adaptive {

/// One track at every knot of a clip.
struct TrackKnots {
    LaneIntegers unitCodes{};
    /// Odd multiples of the units for each knot, or zero at all knots.
    std::vector<LaneValues> multiples;

    [[nodiscard]] LaneValues units() const {
        using runtime::format::unitOfCode;
        return {unitOfCode(unitCodes[0]), unitOfCode(unitCodes[1]), unitOfCode(unitCodes[2])};
    }
};

/// One track inside one segment.
struct TrackDetails {
    /// Each is the knots' code plus the offset in the lane's codes.
    LaneIntegers unitCodes{};
    std::array<runtime::format::LaneCodes, maxLanes> codes{};
    /// Odd multiples of the units, or zero where the width is, for each node.
    std::vector<LaneValues> multiples;
};

struct Segment {
    std::size_t lastFrame;
    SegmentShape shape;
    /// For each of the plan's lane tracks.
    std::vector<TrackDetails> tracks;
};

} // namespace posepress::adaptive
