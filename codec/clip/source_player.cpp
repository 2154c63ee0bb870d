#include "codec/clip/source_player.h"

#include "codec/clip/track_samples.h"

#include <posepress/format/keyed_tracks.h>

#include <algorithm>
#include <cmath>

namespace posepress {
namespace {

using Value = CurvePlayer::Value;
using runtime::format::roundingSeconds;

double dot(const Value& a, const Value& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

Value mix(const Value& a, double shareA, const Value& b, double shareB) {
    return {a[0] * shareA + b[0] * shareB, a[1] * shareA + b[1] * shareB, a[2] * shareA + b[2] * shareB,
            a[3] * shareA + b[3] * shareB};
}

Value normalized(const Value& rotation) {
    return mix(rotation, 1 / std::sqrt(dot(rotation, rotation)), rotation, 0);
}

Value slerp(const Value& from, const Value& to, double share) {
    const double cosine = dot(from, to);
    // The series is as exact as a double needs to be for the small turns between most frames, and far quicker.
    if (const double gap = std::abs(cosine) - 1; gap > -0.02) {
        const auto weight = [gap](double t) {
            const double s = t * t;
            return t * (1 + (s - 1) * gap / 3 *
                                (1 + (s - 4) * gap / 10 * (1 + (s - 9) * gap / 21 * (1 + (s - 16) * gap / 36))));
        };
        return mix(from, weight(1 - share), to, std::copysign(weight(share), cosine));
    }
    const double angle = std::acos(std::abs(cosine));
    return normalized(mix(from, std::sin((1 - share) * angle), to, std::copysign(std::sin(share * angle), cosine)));
}

void store(const Value& exact, Track track, std::span<Transform> pose, std::span<float> weights) {
    if (track.channel == Channel::Weight)
        weights[track.target] = static_cast<float>(exact[0]);
    else
        setChannel(pose[track.target], track.channel, toFloats(exact));
}

} // namespace

double keySnapSeconds(double seconds) {
    return runtime::format::stepLeadSeconds(seconds);
}

Value CurvePlayer::exactlyAt(double seconds) {
    return curve_->interpolation == Interpolation::Step ? at(seconds) : snapped(seconds, roundingSeconds(seconds));
}

Value CurvePlayer::comingTo(double seconds) {
    const std::vector<double>& times = curve_->timesSeconds;
    const auto next = std::ranges::lower_bound(times, seconds - roundingSeconds(seconds));
    const bool isOnKey = next != times.end() && *next <= seconds + roundingSeconds(seconds);
    return isOnKey ? atKey(static_cast<std::size_t>(next - times.begin())) : exactlyAt(seconds);
}

Value CurvePlayer::snapped(double seconds, double snapSeconds) {
    const std::vector<double>& times = curve_->timesSeconds;
    const auto isReached = [&](std::size_t key) { return key < times.size() && times[key] <= seconds + snapSeconds; };
    if (isReached(key_ + 2) || (key_ > 0 && !isReached(key_)))
        key_ = static_cast<std::size_t>(std::upper_bound(times.begin() + 1, times.end(), seconds + snapSeconds) -
                                        times.begin() - 1);
    else if (isReached(key_ + 1))
        ++key_;
    const bool holds = key_ + 1 == times.size() || seconds - times[key_] <= snapSeconds ||
                       curve_->interpolation == Interpolation::Step;
    return holds ? atKey(key_) : interpolate(seconds);
}

Value CurvePlayer::interpolate(double seconds) const {
    const double span = curve_->timesSeconds[key_ + 1] - curve_->timesSeconds[key_];
    const double u = (seconds - curve_->timesSeconds[key_]) / span;
    if (curve_->interpolation == Interpolation::Cubic) {
        const Value ends =
            mix(stored(3 * key_ + 1), (2 * u - 3) * u * u + 1, stored(3 * key_ + 4), (3 - 2 * u) * u * u);
        const Value slopes = mix(stored(3 * key_ + 2), (u - 1) * (u - 1) * u, stored(3 * key_ + 3), (u - 1) * u * u);
        const Value value = mix(ends, 1, slopes, span);
        return curve_->track.channel == Channel::Rotation ? normalized(value) : value;
    }
    return blendValues(curve_->track.channel, atKey(key_), atKey(key_ + 1), u);
}

Value CurvePlayer::stored(std::size_t index) const {
    const std::size_t components = componentCount(curve_->track.channel);
    Value result{};
    std::copy_n(&curve_->values[index * components], components, result.begin());
    return result;
}

Value CurvePlayer::atKey(std::size_t key) const {
    const Value value = stored(curve_->interpolation == Interpolation::Cubic ? 3 * key + 1 : key);
    return curve_->track.channel == Channel::Rotation ? normalized(value) : value;
}

bool isConstant(const Curve& curve) {
    const std::size_t components = componentCount(curve.track.channel);
    const bool isCubic = curve.interpolation == Interpolation::Cubic;
    for (std::size_t index = 0; index < curve.values.size(); ++index) {
        const bool isTangent = isCubic && index / components % 3 != 1;
        if (curve.values[index] != (isTangent ? 0 : curve.values[(isCubic ? components : 0) + index % components]))
            return curve.timesSeconds.size() == 1;
    }
    return true;
}

Value blendValues(Channel channel, const Value& from, const Value& to, double share) {
    if (from == to)
        return from;
    return channel == Channel::Rotation ? slerp(from, to, share) : mix(from, 1 - share, to, share);
}

PosePlayer playerOf(const Rig& rig, const SourceClip& source) {
    std::vector<Transform> stillPose;
    std::vector<float> stillWeights;
    std::ranges::transform(rig.bones, std::back_inserter(stillPose), &Bone::rest);
    std::ranges::transform(rig.morphs, std::back_inserter(stillWeights), &MorphTarget::restWeight);
    std::vector<std::pair<Track, CurvePlayer>> moving;
    for (const Curve& curve : source.curves) {
        if (isConstant(curve))
            store(CurvePlayer(curve).atKey(0), curve.track, stillPose, stillWeights);
        else
            moving.emplace_back(curve.track, curve);
    }
    return [=](double seconds, std::span<Transform> pose, std::span<float> weights) mutable {
        std::ranges::copy(stillPose, pose.begin());
        std::ranges::copy(stillWeights, weights.begin());
        for (auto& [track, player] : moving)
            store(player.exactlyAt(seconds), track, pose, weights);
    };
}

PosePlayer playerOf(const Clip& clip) {
    return [&clip](double seconds, std::span<Transform> pose, std::span<float> weights) {
        const runtime::Playhead playhead = clip.timing().locate(seconds, runtime::Playback::Clamp);
        const std::size_t frame = playhead.frame;
        std::ranges::copy(clip.pose(frame), pose.begin());
        std::ranges::copy(std::span(clip.weights).subspan(frame * clip.morphCount, clip.morphCount), weights.begin());
        if (playhead.blend == 0)
            return;
        for (std::size_t bone = 0; bone < pose.size(); ++bone)
            pose[bone] = blendTransforms(pose[bone], clip.pose(frame + 1)[bone], playhead.blend);
        for (std::size_t morph = 0; morph < weights.size(); ++morph)
            weights[morph] =
                std::lerp(weights[morph], clip.weights[(frame + 1) * clip.morphCount + morph], playhead.blend);
        for (const Track track : clip.steppedTracks)
            store(toDoubles(valueAt(clip, track, frame)), track, pose, weights);
    };
}

PosePlayer playerOf(const runtime::Clip& clip) {
    return [&clip](double seconds, std::span<Transform> pose, std::span<float> weights) {
        const runtime::Playhead playhead = clip.locate(seconds);
        clip.samplePose(playhead, pose.data());
        clip.sampleWeights(playhead, weights.data());
    };
}

Transform blendTransforms(Transform from, const Transform& to, double share) {
    for (const Channel channel : {Channel::Rotation, Channel::Translation, Channel::Scale}) {
        const TrackValue start = channelOf(from, channel);
        if (const TrackValue end = channelOf(to, channel); start != end)
            setChannel(from, channel, toFloats(blendValues(channel, toDoubles(start), toDoubles(end), share)));
    }
    return from;
}

} // namespace posepress
