#pragma once

#include "adaptive_segment.h"

#include <posepress/clip.h>
#include <posepress/format/value_range.h>

namespace posepress::runtime::format {

using detail::AdaptiveTracks;
using detail::ClipShape;

/// Checks the section at the cursor and moves past it.
bool openAdaptiveTracks(Cursor& cursor, const ClipShape& shape, AdaptiveTracks& tracks) noexcept;

/// Lanes that are not rotations add to the values that are already in the range.
void sampleAdaptivePortable(const AdaptiveTracks& tracks, const SegmentPlace& place, const ValueRange& range) noexcept;

/// Gives the same bits as the portable decoder. Only call it if hasAvx2().
void sampleAdaptiveAvx2(const AdaptiveTracks& tracks, const SegmentPlace& place, const ValueRange& range) noexcept;
bool hasAvx2() noexcept;

} // namespace posepress::runtime::format
