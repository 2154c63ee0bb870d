#pragma once

#include "segment.h"

#include <posepress/clip.h>
#include <posepress/format/value_range.h>

namespace posepress::runtime::format::v1 {

using AdaptiveTracks = detail::AdaptiveTracksV1;
using detail::ClipShape;

/// Checks the section at the cursor and moves past it.
bool openAdaptiveTracks(Cursor& cursor, const ClipShape& shape, AdaptiveTracks& tracks) noexcept;

/// Lanes that are not rotations add to the values that are already in the range.
void sampleAdaptivePortable(const AdaptiveTracks& tracks, const SegmentPlace& place, const ValueRange& range) noexcept;

/// Gives the same bits as the portable decoder. Only call it if hasAvx2().
void sampleAdaptiveAvx2(const AdaptiveTracks& tracks, const SegmentPlace& place, const ValueRange& range) noexcept;

} // namespace posepress::runtime::format::v1
