#pragma once

#include "codec/analysis/problems.h"

/// The errors that lie between the stored frames, where an error map does not look. `original` plays the
/// decoding's original without loss.
namespace posepress {

/// Halfway between frames, against the original's frames blended in the same way.
[[nodiscard]] Problem worstBetweenFrames(const Decoding& decoding, const runtime::Clip& original, const Work& work);

/// How far the blended frames are from the source's curves, at its keys and halfway between frames. No codec is
/// involved.
[[nodiscard]] Problem worstResampling(const Decoding& decoding, const runtime::Clip& original, const SourceClip& source,
                                      const Work& work);

} // namespace posepress
