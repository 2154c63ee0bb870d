#pragma once

#include "codec/skeletal/codecs.h"

namespace posepress {

[[nodiscard]] EncodedTracks encodeRaw(const Rig& rig, const Clip& clip, const CompressionSettings& settings,
                                      const Work& work);
[[nodiscard]] EncodedTracks encodeQuantized(const Rig& rig, const Clip& clip, const CompressionSettings& settings,
                                            const Work& work);
[[nodiscard]] EncodedTracks encodeSmallestThree(const Rig& rig, const Clip& clip, const CompressionSettings& settings,
                                                const Work& work);

} // namespace posepress
