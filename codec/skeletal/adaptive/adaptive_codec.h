#pragma once

#include "codec/skeletal/codecs.h"

namespace posepress {

/// Chooses all bits so that nothing passes the tolerance by the settings' measure, and checks that on the final bytes.
[[nodiscard]] EncodedTracks encodeAdaptive(const Rig& rig, const Clip& clip, const CompressionSettings& settings,
                                           const Work& work);

} // namespace posepress
