#pragma once

#include "codec/clip/seen/seen_error.h"
#include "codec/skeletal/adaptive/clip_plan.h"
#include "codec/skeletal/adaptive/quantized_track.h"
#include "codec/skeletal/framing.h"

namespace posepress::adaptive {

/// A clip, planned and quantized for one goal. The knots come first, so that the segments between them are independent:
/// they are quantized in parallel, and one can be done again. All that it is given must outlive it.
class Attempt {
public:
    Attempt(const Rig& rig, const Framing& framing, const Goal& goal, const Work& work);

    /// The rows of an error map that could not be quantized. Nothing else may be asked unless it is empty.
    [[nodiscard]] const std::vector<std::size_t>& failedRows() const { return failedRows_; }
    [[nodiscard]] EncodedTracks write() const;

    /// Frames at and between which the error has proved too large, and the share of it that would do.
    struct Excess {
        FrameRun frames;
        float allowedShare;
    };
    /// Quantizes the segments with those frames again, more carefully. Gives the frames that may have changed.
    std::vector<FrameRun> tighten(std::span<const Excess> excesses, const Work& work);

private:
    void quantizeSegments(std::span<const std::size_t> indices, const Work& work);

    const Framing& framing_;
    ClipPlan plan_;
    std::vector<std::size_t> knotFrames_;
    std::vector<TrackKnots> knots_;
    std::vector<Segment> segments_;
    std::vector<std::size_t> failedRows_;
};

} // namespace posepress::adaptive
