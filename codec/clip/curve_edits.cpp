#include "codec/clip/curve_edits.h"

#include "codec/clip/track_samples.h"

#include <algorithm>
#include <cmath>

namespace posepress {
namespace {

std::size_t valuesPerKey(const Curve& curve) {
    return curve.interpolation == Interpolation::Cubic ? 3 : 1;
}

void appendKeyOf(const Curve& from, std::size_t key, double seconds, Curve& to) {
    to.timesSeconds.push_back(seconds);
    for (std::size_t part = 0; part < valuesPerKey(from); ++part)
        appendValue(to, storedValue(from, key * valuesPerKey(from) + part));
}

/// A key at `share` of the way from this one to the next, which changes nothing.
void appendKeyWithin(const Curve& from, std::size_t key, double share, double seconds, Curve& to) {
    if (from.interpolation == Interpolation::Step)
        return appendKeyOf(from, key, seconds, to);
    to.timesSeconds.push_back(seconds);
    if (from.interpolation == Interpolation::Linear) {
        const CurvePlayer player(from);
        return appendValue(to, blendValues(from.track.channel, player.atKey(key), player.atKey(key + 1), share));
    }
    // A rotation is a cubic only before it is given unit length.
    const double span = from.timesSeconds[key + 1] - from.timesSeconds[key];
    const CurveValue start = storedValue(from, 3 * key + 1);
    const CurveValue out = storedValue(from, 3 * key + 2);
    const CurveValue in = storedValue(from, 3 * key + 3);
    const CurveValue end = storedValue(from, 3 * key + 4);
    const double u = share;
    CurveValue value{};
    CurveValue slope{};
    for (std::size_t i = 0; i < value.size(); ++i) {
        value[i] =
            std::lerp(start[i], end[i], (3 - 2 * u) * u * u) + span * u * (u - 1) * ((u - 1) * out[i] + u * in[i]);
        slope[i] =
            6 * u * (1 - u) * (end[i] - start[i]) / span + (u - 1) * (3 * u - 1) * out[i] + u * (3 * u - 2) * in[i];
    }
    for (const CurveValue& part : {slope, value, slope})
        appendValue(to, part);
}

} // namespace

const Curve* findCurve(const SourceClip& clip, Track track) {
    const auto found = std::ranges::find(clip.curves, track, &Curve::track);
    return found == clip.curves.end() ? nullptr : &*found;
}

Curve constantCurve(Track track, const CurveValue& value) {
    Curve curve{track, Interpolation::Linear, {0}, {}};
    appendValue(curve, value);
    return curve;
}

Curve curveOrRest(const Rig& rig, const SourceClip& clip, Track track) {
    const Curve* curve = findCurve(clip, track);
    return curve != nullptr ? *curve : constantCurve(track, toDoubles(restValue(rig, track)));
}

CurveValue storedValue(const Curve& curve, std::size_t index) {
    const std::size_t width = componentCount(curve.track.channel);
    CurveValue value{};
    for (std::size_t i = 0; i < width; ++i)
        value[i] = curve.values[index * width + i];
    return value;
}

void storeValue(Curve& curve, std::size_t index, const CurveValue& value) {
    const std::size_t width = componentCount(curve.track.channel);
    for (std::size_t i = 0; i < width; ++i)
        curve.values[index * width + i] = static_cast<float>(value[i]);
}

void appendValue(Curve& curve, const CurveValue& value) {
    for (std::size_t i = 0; i < componentCount(curve.track.channel); ++i)
        curve.values.push_back(static_cast<float>(value[i]));
}

Curve mappedCurve(Curve curve, const std::function<CurveValue(const CurveValue&)>& map, const CurveValue& offset) {
    for (std::size_t index = 0; index < curve.timesSeconds.size() * valuesPerKey(curve); ++index) {
        CurveValue value = map(storedValue(curve, index));
        if (valuesPerKey(curve) == 1 || index % 3 == 1)
            std::ranges::transform(value, offset, value.begin(), std::plus());
        storeValue(curve, index, value);
    }
    return curve;
}

double TimeRange::onFrame(double seconds) const {
    const double frameSeconds = std::round(seconds * fps) / fps;
    return std::abs(frameSeconds - seconds) <= runtime::format::roundingSeconds(seconds) ? frameSeconds : seconds;
}

Curve cutCurve(const Curve& curve, const TimeRange& range) {
    const double lengthSeconds = range.toSeconds - range.fromSeconds;
    const double snapSeconds = runtime::format::roundingSeconds(range.toSeconds);
    std::vector<double> times;
    for (const double seconds : curve.timesSeconds) {
        const double shifted = range.onFrame(seconds) - range.fromSeconds;
        const bool isAtStart = std::abs(shifted) <= runtime::format::roundingSeconds(range.fromSeconds);
        times.push_back(isAtStart ? 0 : std::abs(shifted - lengthSeconds) <= snapSeconds ? lengthSeconds : shifted);
    }
    // A cut right at the start has happened, and one right at the end has not.
    const auto first = static_cast<std::size_t>(std::ranges::upper_bound(times, 0.0) - times.begin());
    const auto end = static_cast<std::size_t>(std::ranges::lower_bound(times, lengthSeconds) - times.begin());
    Curve cut{curve.track, curve.interpolation, {}, {}};
    if (first == times.size() || (end == 0 && times.front() > lengthSeconds)) {
        appendKeyOf(curve, first == times.size() ? first - 1 : 0, 0, cut);
        return cut;
    }
    const auto addEnd = [&](std::size_t key, double seconds) {
        if (times[key] == seconds || times[key + 1] == seconds)
            appendKeyOf(curve, times[key] == seconds ? key : key + 1, seconds, cut);
        else
            appendKeyWithin(curve, key, (seconds - times[key]) / (times[key + 1] - times[key]), seconds, cut);
    };
    if (first > 0)
        addEnd(first - 1, 0);
    for (std::size_t key = first; key < end; ++key)
        appendKeyOf(curve, key, times[key], cut);
    if (end == 0 && first == 0)
        appendKeyOf(curve, 0, lengthSeconds, cut);
    else if (end >= first && end < times.size())
        addEnd(end - 1, lengthSeconds);
    return cut;
}

Curve withEndKeys(const Curve& curve, const TimeRange& whole) {
    const Curve cut = cutCurve(curve, whole);
    const std::size_t last = cut.timesSeconds.size() - 1;
    Curve padded{cut.track, cut.interpolation, {}, {}};
    const auto stopTangents = [&padded](std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end && padded.interpolation == Interpolation::Cubic; ++index)
            storeValue(padded, index, {});
    };
    const bool holdsFirst = cut.timesSeconds.front() > 0;
    if (holdsFirst)
        appendKeyOf(cut, 0, 0, padded);
    for (std::size_t key = 0; key <= last; ++key)
        appendKeyOf(cut, key, cut.timesSeconds[key], padded);
    if (holdsFirst)
        stopTangents(2, 4);
    if (cut.timesSeconds.back() < whole.toSeconds) {
        appendKeyOf(cut, last, whole.toSeconds, padded);
        stopTangents(3 * padded.timesSeconds.size() - 4, 3 * padded.timesSeconds.size() - 2);
    }
    return padded;
}

} // namespace posepress
