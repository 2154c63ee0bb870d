#pragma once

#include "codec/clip/source_clip.h"

#include <span>

namespace posepress {

/// The keys of one glTF channel, laid out as its accessors have them.
struct ChannelKeys {
    Interpolation interpolation = Interpolation::Linear;
    /// They rise strictly, from 0 to the clip's end.
    std::vector<float> timesSeconds;
    std::vector<float> values;
};

/// Keys that play as these curves do: one of a bone, or all the weights of a mesh, which share their times and their
/// interpolation. No two keys may have the same time, so a jump gets a further key just before it.
[[nodiscard]] ChannelKeys channelKeysOf(std::span<const Curve> curves, double durationSeconds);

/// The reverse: a curve for each of the tracks, which have as many components together as a key has.
[[nodiscard]] std::vector<Curve> curvesOf(const ChannelKeys& keys, std::span<const Track> tracks);

} // namespace posepress
