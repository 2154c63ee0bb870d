#include "codec/clip/track_samples.h"

#include <algorithm>
#include <cmath>

namespace posepress {

TrackValue channelOf(const Transform& transform, Channel channel) {
    if (channel == Channel::Rotation)
        return {transform.rotation.x, transform.rotation.y, transform.rotation.z, transform.rotation.w};
    const Vec3& vector = channel == Channel::Translation ? transform.translation : transform.scale;
    return {vector.x, vector.y, vector.z, 0};
}

TrackValue restValue(const Rig& rig, Track track) {
    if (track.channel == Channel::Weight)
        return {rig.morphs[track.target].restWeight};
    return channelOf(rig.bones[track.target].rest, track.channel);
}

TrackValue valueAt(const Clip& clip, Track track, std::size_t frame) {
    if (track.channel == Channel::Weight)
        return {clip.weights[frame * clip.morphCount + track.target]};
    return channelOf(clip.pose(frame)[track.target], track.channel);
}

void setChannel(Transform& transform, Channel channel, const TrackValue& value) {
    if (channel == Channel::Rotation)
        transform.rotation = {value[0], value[1], value[2], value[3]};
    else if (channel == Channel::Translation)
        transform.translation = {value[0], value[1], value[2]};
    else
        transform.scale = {value[0], value[1], value[2]};
}

void setValue(Clip& clip, Track track, std::size_t frame, const TrackValue& value) {
    if (track.channel == Channel::Weight)
        clip.weights[frame * clip.morphCount + track.target] = value[0];
    else
        setChannel(clip.pose(frame)[track.target], track.channel, value);
}

std::vector<TrackValue> samplesOf(const Clip& clip, Track track) {
    std::vector<TrackValue> samples(clip.frameCount);
    for (std::size_t frame = 0; frame < clip.frameCount; ++frame)
        samples[frame] = valueAt(clip, track, frame);
    return samples;
}

bool isStepped(const Clip& clip, Track track) {
    return std::find(clip.steppedTracks.begin(), clip.steppedTracks.end(), track) != clip.steppedTracks.end();
}

TrackRange rangeOf(std::span<const TrackValue> samples) {
    TrackRange range{samples.front(), samples.front()};
    for (const TrackValue& sample : samples) {
        for (std::size_t component = 0; component < sample.size(); ++component) {
            range.min[component] = std::min(range.min[component], sample[component]);
            range.max[component] = std::max(range.max[component], sample[component]);
        }
    }
    return range;
}

bool isStill(const TrackRange& range) {
    constexpr float noiseShare = 1e-6F; // About eight floats apart.
    float size = 0;
    float change = 0;
    for (std::size_t component = 0; component < range.min.size(); ++component) {
        size = std::max({size, std::abs(range.min[component]), std::abs(range.max[component])});
        change = std::max(change, range.max[component] - range.min[component]);
    }
    // Far from the origin, a few floats are a distance that can be seen.
    return change <= noiseShare * std::min(size, 2.0F);
}

} // namespace posepress
