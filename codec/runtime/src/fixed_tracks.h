#pragma once

#include "bytes.h"
#include "value_range.h"

#include <posepress/clip.h>

namespace posepress::runtime::format {

struct ClipShape {
    std::uint32_t boneCount;
    std::uint32_t morphCount;
    std::uint32_t frameCount;
};

struct FixedTracks {
    const std::uint8_t* descriptions;
    const std::uint8_t* frames;
    std::uint32_t count;
    std::uint32_t frameBits;
};

/// Checks the section at the cursor and moves past it.
bool openFixedTracks(Cursor& cursor, const ClipShape& shape, FixedTracks& tracks) noexcept;

/// The playhead must lie inside the clip, with no blend at the last frame.
void sampleFixedTracks(const FixedTracks& tracks, std::uint32_t boneCount, Playhead playhead,
                       const ValueRange& range) noexcept;

bool isSteppedTrack(const FixedTracks& tracks, std::uint32_t boneCount, std::uint32_t track) noexcept;

} // namespace posepress::runtime::format
