#pragma once

#include <posepress/clip.h>
#include <posepress/format/bytes.h>
#include <posepress/format/value_range.h>

namespace posepress::runtime::format {

using detail::ClipShape;
using detail::FixedTracks;

/// Checks the section at the cursor and moves past it.
bool openFixedTracks(Cursor& cursor, const ClipShape& shape, FixedTracks& tracks) noexcept;

/// The playhead must lie inside the clip, with no blend at the last frame.
void sampleFixedTracks(const FixedTracks& tracks, std::uint32_t boneCount, Playhead playhead,
                       const ValueRange& range) noexcept;

bool isSteppedTrack(const FixedTracks& tracks, std::uint32_t boneCount, std::uint32_t track) noexcept;

} // namespace posepress::runtime::format
