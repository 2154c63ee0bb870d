#pragma once

#include "codec/skeletal/adaptive/clip_plan.h"
#include "codec/skeletal/adaptive/target.h"

namespace posepress::adaptive {

/// Stores one track's lanes at some frames.
class LaneQuantizer {
public:
    virtual ~LaneQuantizer() = default;

    /// Finds lanes that each target accepts, keeps them in place of any found before, and gives them as the runtime
    /// reads them, before any links. False if it cannot.
    virtual bool quantize(std::size_t laneTrack, std::span<const Target> targets, std::span<LaneValues> stored) = 0;
    /// Of a track that has been quantized.
    [[nodiscard]] virtual LaneValues knotUnits(std::size_t laneTrack) const = 0;
};

/// Quantizes every lane track at these frames, parents first. Each bone aims at the original's points in object space
/// given its *decoded* parent, so it makes up for the errors above it. Returns the error-map rows that failed.
[[nodiscard]] std::vector<std::size_t> quantizeFrames(const ClipPlan& plan, std::span<const std::size_t> frames,
                                                      LaneQuantizer& quantizer);

/// The largest knot unit for a track that snaps to zero, so that snapping stays within its leeway.
[[nodiscard]] float largestSnappingUnit(const LaneTrack& track);

} // namespace posepress::adaptive
