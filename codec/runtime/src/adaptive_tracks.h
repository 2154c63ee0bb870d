#pragma once

#include <posepress/clip.h>
#include <posepress/format/value_range.h>

namespace posepress::runtime::format {

/// Checks the section at the cursor and moves past it.
bool openAdaptiveTracks(Cursor& cursor, const detail::ClipShape& shape, detail::AdaptiveTracks& tracks) noexcept;

/// Lanes change the values that are already in the range. The playhead must lie inside the clip, with no blend at the
/// last frame.
void sampleAdaptivePortable(const detail::AdaptiveTracks& tracks, Playhead playhead, const ValueRange& range) noexcept;

/// Gives the same bits as the portable decoder. Only call it if hasAvx2().
void sampleAdaptiveAvx2(const detail::AdaptiveTracks& tracks, Playhead playhead, const ValueRange& range) noexcept;
bool hasAvx2() noexcept;

} // namespace posepress::runtime::format
