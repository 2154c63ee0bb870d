#pragma once

#include "codec/core/work.h"
#include "codec/skeletal/adaptive/clip_plan.h"
#include "codec/skeletal/codecs.h"

namespace posepress::adaptive {

struct Attempt {
    /// The clip's tracks, unless some rows could not be quantized.
    EncodedTracks tracks;
    std::vector<std::size_t> failedRows;
};

/// Plans, quantizes and writes a clip once. The knots come first, so that the segments between them are independent
/// and can be quantized in parallel.
[[nodiscard]] Attempt attemptEncoding(const Rig& rig, const Clip& clip, const Goal& goal, const Work& work);

} // namespace posepress::adaptive
