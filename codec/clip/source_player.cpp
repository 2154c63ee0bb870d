#include "codec/clip/source_player.h"

#include "codec/clip/track_samples.h"

#include <algorithm>
#include <cmath>

namespace posepress {
namespace {

using Value = CurvePlayer::Value;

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
    const double angle = std::max(std::acos(std::min(std::abs(cosine), 1.0)), 1e-7);
    return mix(from, std::sin((1 - share) * angle), to, std::copysign(std::sin(share * angle), cosine));
}

} // namespace

double keySnapSeconds(double seconds) {
    return std::max(2e-5, seconds * 0x1p-24);
}

Value CurvePlayer::at(double seconds) {
    const std::vector<double>& times = curve_.timesSeconds;
    const double snap = keySnapSeconds(seconds);
    while (key_ + 1 < times.size() && times[key_ + 1] <= seconds + snap)
        ++key_;
    const bool holds =
        key_ + 1 == times.size() || seconds - times[key_] <= snap || curve_.interpolation == Interpolation::Step;
    const Value value = holds ? keyValue(key_) : interpolate(seconds);
    return curve_.track.channel == Channel::Rotation ? normalized(value) : value;
}

Value CurvePlayer::interpolate(double seconds) const {
    const double span = curve_.timesSeconds[key_ + 1] - curve_.timesSeconds[key_];
    const double u = (seconds - curve_.timesSeconds[key_]) / span;
    if (curve_.interpolation == Interpolation::Cubic) {
        const Value ends = mix(keyValue(key_), (2 * u - 3) * u * u + 1, keyValue(key_ + 1), (3 - 2 * u) * u * u);
        const Value slopes = mix(stored(3 * key_ + 2), (u - 1) * (u - 1) * u, stored(3 * key_ + 3), (u - 1) * u * u);
        return mix(ends, 1, slopes, span);
    }
    if (curve_.track.channel == Channel::Rotation)
        return slerp(normalized(keyValue(key_)), normalized(keyValue(key_ + 1)), u);
    return mix(keyValue(key_), 1 - u, keyValue(key_ + 1), u);
}

Value CurvePlayer::stored(std::size_t index) const {
    const std::size_t components = componentCount(curve_.track.channel);
    Value result{};
    std::copy_n(&curve_.values[index * components], components, result.begin());
    return result;
}

Value CurvePlayer::keyValue(std::size_t key) const {
    return stored(curve_.interpolation == Interpolation::Cubic ? 3 * key + 1 : key);
}

SourcePlayer::SourcePlayer(const Rig& rig, const SourceClip& source)
    : rig_(rig), source_(source), players_(source.curves.begin(), source.curves.end()) {}

void SourcePlayer::sample(double seconds, std::span<Transform> pose, std::span<float> weights) {
    for (std::size_t bone = 0; bone < pose.size(); ++bone)
        pose[bone] = rig_.bones[bone].rest;
    for (std::size_t morph = 0; morph < weights.size(); ++morph)
        weights[morph] = rig_.morphs[morph].restWeight;
    for (std::size_t curve = 0; curve < players_.size(); ++curve) {
        const Value exact = players_[curve].at(seconds);
        TrackValue value{};
        std::copy(exact.begin(), exact.end(), value.begin());
        if (const Track track = source_.curves[curve].track; track.channel == Channel::Weight)
            weights[track.target] = value[0];
        else
            setChannel(pose[track.target], track.channel, value);
    }
}

} // namespace posepress
