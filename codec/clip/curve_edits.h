#pragma once

#include "codec/clip/source_player.h"

/// Changes to a curve that keep its keys and its interpolation, and so lose nothing.
namespace posepress {

using CurveValue = CurvePlayer::Value;

/// Null if the track stays at rest.
[[nodiscard]] const Curve* findCurve(const SourceClip& clip, Track track);
[[nodiscard]] Curve constantCurve(Track track, const CurveValue& value);
/// The track's curve, or else one key at rest.
[[nodiscard]] Curve curveOrRest(const Rig& rig, const SourceClip& clip, Track track);

/// Counts a cubic key's in-tangent, value and out-tangent as three.
[[nodiscard]] CurveValue storedValue(const Curve& curve, std::size_t index);
void storeValue(Curve& curve, std::size_t index, const CurveValue& value);
void appendValue(Curve& curve, const CurveValue& value);

/// The curve of `map(value) + offset`. The map must be linear.
[[nodiscard]] Curve mappedCurve(Curve curve, const std::function<CurveValue(const CurveValue&)>& map,
                                const CurveValue& offset = {});

/// A part of a clip. Its times count from its start.
struct TimeRange {
    double fromSeconds = 0;
    double toSeconds = 0;
    /// Keys that a float has rounded off a frame at this rate go back onto it, since nearer to zero that would show.
    double fps = 30;

    [[nodiscard]] double onFrame(double seconds) const;
};
[[nodiscard]] Curve cutCurve(const Curve& curve, const TimeRange& range);

/// The same motion, with a key at 0 and one at the end, and none beyond.
[[nodiscard]] Curve withEndKeys(const Curve& curve, const TimeRange& whole);

} // namespace posepress
