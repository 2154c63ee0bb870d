#pragma once

#include "codec/skeletal/codecs.h"

namespace posepress {

/// Chooses all bits so that no bone passes the tolerance at any frame, and proves it by decoding the result.
[[nodiscard]] EncodedTracks encodeAdaptive(const Rig& rig, const Clip& clip, const CompressionSettings& settings,
                                           const Work& work);

} // namespace posepress
