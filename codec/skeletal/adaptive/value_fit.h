#pragma once

#include "codec/skeletal/adaptive/lane_track.h"

namespace posepress::adaptive {

/// Lanes for the components of a translation, scale or weight that stray more than `allowed` from one value, each to
/// be quantized to within `leeway`. The base is `rest` unless storing another is needed or cheaper. There may be no
/// lanes. A scale or weight of exactly zero stays zero.
[[nodiscard]] LaneTrack fitValues(Track track, std::span<const TrackValue> samples, const TrackValue& rest,
                                  double allowed, double leeway);

/// A scale or weight of zero hides something, so it must not decode as nearly zero.
[[nodiscard]] constexpr bool keepsZero(Channel channel) {
    return channel == Channel::Scale || channel == Channel::Weight;
}

} // namespace posepress::adaptive
