#pragma once

#include "kernel.h"

namespace posepress::runtime::format {

/// Checks the section at the cursor and moves past it.
bool openAdaptiveTracks(Cursor& cursor, const detail::ClipShape& shape, detail::AdaptiveTracks& tracks) noexcept;

/// Lanes change the values that are already in the range. There must be a part, and the playhead must lie inside the
/// clip, with no blend at the last frame.
void sampleAdaptiveTracks(const Kernel& kernel, const detail::AdaptiveTracks& tracks, Playhead playhead,
                          const ValueRange& range) noexcept;

} // namespace posepress::runtime::format
