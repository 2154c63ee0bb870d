#pragma once

#include "codec/clip/clip.h"
#include "codec/skeletal/settings.h"

#include <posepress/clip.h>

/// Measures that tell an animator what compression did to a clip, and why.
namespace posepress {

/// A clip beside what the runtime makes of its encoded bytes. A view of all four.
struct Decoding {
    const Rig& rig;
    const Clip& original;
    const runtime::Clip& decoded;
    /// They give the measure and the shells.
    const CompressionSettings& settings;

    /// Where `decoded`, which may store other frames, is at one of the original's.
    [[nodiscard]] runtime::Playhead decodedAt(std::size_t frame) const {
        return sameTimeIn(decoded, original.timing(), {static_cast<std::uint32_t>(frame)});
    }
};

} // namespace posepress
