#pragma once

#include "codec/clip/clip.h"

#include <array>

namespace posepress {

/// The components of one track at one time. Those past componentCount() are zero.
using TrackValue = std::array<float, 4>;

[[nodiscard]] inline std::array<double, 4> toDoubles(const TrackValue& value) {
    return {value[0], value[1], value[2], value[3]};
}

[[nodiscard]] inline TrackValue toFloats(const std::array<double, 4>& value) {
    return {static_cast<float>(value[0]), static_cast<float>(value[1]), static_cast<float>(value[2]),
            static_cast<float>(value[3])};
}

[[nodiscard]] TrackValue restValue(const Rig& rig, Track track);
[[nodiscard]] TrackValue valueAt(const Clip& clip, Track track, std::size_t frame);
/// The channel is one of a bone's three.
[[nodiscard]] TrackValue channelOf(const Transform& transform, Channel channel);
void setChannel(Transform& transform, Channel channel, const TrackValue& value);
void setValue(Clip& clip, Track track, std::size_t frame, const TrackValue& value);

/// The track at every frame.
[[nodiscard]] std::vector<TrackValue> samplesOf(const Clip& clip, Track track);

[[nodiscard]] bool isStepped(const Clip& clip, Track track);

struct TrackRange {
    TrackValue min;
    TrackValue max;
};
[[nodiscard]] TrackRange rangeOf(std::span<const TrackValue> samples);

/// Whether a track changes by no more than the rounding noise that exporters leave when they bake a clip.
[[nodiscard]] bool isStill(const TrackRange& range);

} // namespace posepress
