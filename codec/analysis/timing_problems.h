#pragma once

#include "codec/analysis/problems.h"

/// The errors that lie between the original's frames, on the points of the decoding's measure.
namespace posepress {

/// Against the original's frames, blended in the same way.
[[nodiscard]] Problem worstBetweenFrames(const Decoding& decoding, const Work& work);

/// How far the blended frames are from the source's curves. No codec is involved.
[[nodiscard]] Problem worstResampling(const Decoding& decoding, const Work& work);

} // namespace posepress
