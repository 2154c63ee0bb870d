#include "codec/skeletal/adaptive/value_fit.h"

#include <algorithm>
#include <cmath>

namespace posepress::adaptive {
namespace {

bool hasZero(std::span<const TrackValue> samples, std::size_t component) {
    return std::any_of(samples.begin(), samples.end(), [&](const TrackValue& value) { return value[component] == 0; });
}

bool staysUniform(std::span<const TrackValue> samples, double allowed) {
    return std::all_of(samples.begin(), samples.end(), [allowed](const TrackValue& scale) {
        const auto follows = [&](float other) {
            return std::abs(other - scale[0]) <= allowed && (other == 0) == (scale[0] == 0);
        };
        return follows(scale[1]) && follows(scale[2]);
    });
}

} // namespace

LaneTrack fitValues(Track track, std::span<const TrackValue> samples, const TrackValue& rest, double allowed,
                    double leeway) {
    const TrackRange range = rangeOf(samples);
    LaneTrack result;
    result.track = track;
    TrackValue middle{};
    bool needsBase = false;
    for (std::size_t component = 0; component < componentCount(track.channel); ++component) {
        const float min = range.min[component];
        const float max = range.max[component];
        const bool mustReachZero = keepsZero(track.channel) && hasZero(samples, component);
        const double fromRest =
            std::max(std::abs(double{max} - rest[component]), std::abs(double{min} - rest[component]));
        middle[component] = min + (max - min) / 2;

        if (max - min <= 2 * allowed && (!mustReachZero || min == max)) {
            needsBase |= mustReachZero ? fromRest > 0 : fromRest > allowed;
            continue;
        }
        // Lanes far from their base waste bits at every knot, and lose the precision of floats.
        needsBase |= fromRest > 64.0 * (max - min) && fromRest > 4096 * leeway;
        result.snapsToZero |= mustReachZero;
        result.leeway[result.laneCount] = static_cast<float>(leeway);
        result.components[result.laneCount++] = component;
    }
    result.base = needsBase ? middle : rest;

    if (track.channel == Channel::Scale && result.laneCount == maxLanes && staysUniform(samples, allowed)) {
        result.isUniform = true;
        result.laneCount = 1;
    }
    for (const TrackValue& sample : samples) {
        LaneValues& lanes = result.source.emplace_back();
        for (std::size_t lane = 0; lane < result.laneCount; ++lane)
            lanes[lane] = sample[result.components[lane]] - result.base[result.components[lane]];
    }
    return result;
}

} // namespace posepress::adaptive
