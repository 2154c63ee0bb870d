#include "codec/skeletal/gltf/channel_keys.h"

#include "codec/clip/source_player.h"

#include <algorithm>
#include <cmath>

namespace posepress {
namespace {

/// The components of all of a channel's curves, on one side of a time.
struct ChannelSide {
    std::vector<float> values;
    std::vector<float> slopesPerSecond;
};

/// Walks along a curve whose times are rounded to floats.
class CurveWalk {
public:
    CurveWalk(const Curve& curve, float endSeconds) : curve_(&curve), width_(componentCount(curve.track.channel)) {
        // A key that rounding has put just past the end is still reached there.
        for (const double seconds : curve.timesSeconds)
            times_.push_back(seconds > endSeconds && seconds <= endSeconds + keySnapSeconds(endSeconds)
                                 ? endSeconds
                                 : static_cast<float>(seconds));
    }

    [[nodiscard]] const std::vector<float>& timesSeconds() const { return times_; }

    /// Adds the curve as it comes to a time, and as it leaves. Times must rise from call to call.
    void addAt(float seconds, ChannelSide& before, ChannelSide& after) {
        while (next_ < times_.size() && times_[next_] < seconds)
            ++next_;
        add(seconds, before);
        while (next_ < times_.size() && times_[next_] <= seconds)
            ++next_;
        add(seconds, after);
    }

private:
    /// A cubic key has its in-tangent before its value, and its out-tangent after.
    enum Part : std::uint8_t { InTangent, KeyValue, OutTangent };

    [[nodiscard]] CurvePlayer::Value stored(std::size_t key, Part part = KeyValue) const {
        const std::size_t index = curve_->interpolation == Interpolation::Cubic ? 3 * key + part : key;
        CurvePlayer::Value value{};
        std::copy_n(&curve_->values[index * width_], width_, value.begin());
        return value;
    }

    void add(float seconds, ChannelSide& side) const {
        CurvePlayer::Value value = stored(std::max<std::size_t>(next_, 1) - 1);
        CurvePlayer::Value slope{};
        if (next_ > 0 && next_ < times_.size() && curve_->interpolation != Interpolation::Step) {
            const double span = double{times_[next_]} - times_[next_ - 1];
            const double u = (double{seconds} - times_[next_ - 1]) / span;
            const CurvePlayer::Value to = stored(next_);
            for (std::size_t i = 0; i < width_; ++i)
                slope[i] = (to[i] - value[i]) / span;
            if (curve_->interpolation == Interpolation::Cubic) {
                const CurvePlayer::Value out = stored(next_ - 1, OutTangent);
                const CurvePlayer::Value in = stored(next_, InTangent);
                for (std::size_t i = 0; i < width_; ++i) {
                    value[i] = std::lerp(value[i], to[i], (3 - 2 * u) * u * u) +
                               span * u * (u - 1) * ((u - 1) * out[i] + u * in[i]);
                    slope[i] = 6 * u * (1 - u) * slope[i] + (u - 1) * (3 * u - 1) * out[i] + u * (3 * u - 2) * in[i];
                }
            } else if (u > 0) {
                value = u < 1 ? blendValues(curve_->track.channel, value, to, u) : to;
            }
        }
        const auto toFloat = [](double number) {
            constexpr double largest = std::numeric_limits<float>::max();
            return static_cast<float>(std::clamp(number, -largest, largest));
        };
        for (std::size_t i = 0; i < width_; ++i) {
            side.values.push_back(toFloat(value[i]));
            side.slopesPerSecond.push_back(toFloat(slope[i]));
        }
    }

    const Curve* curve_;
    std::size_t width_;
    std::vector<float> times_;
    /// The first key that has not been passed.
    std::size_t next_ = 0;
};

/// The simplest that can stand for all of them.
Interpolation commonInterpolation(std::span<const Curve> curves) {
    const auto moves = [&](Interpolation kind) {
        return std::ranges::any_of(curves, [kind](const Curve& curve) {
            return curve.interpolation == kind && curve.timesSeconds.size() > 1;
        });
    };
    if (moves(Interpolation::Cubic))
        return Interpolation::Cubic;
    return moves(Interpolation::Step) && !moves(Interpolation::Linear) ? Interpolation::Step : Interpolation::Linear;
}

std::vector<float> allTimesSeconds(std::span<const CurveWalk> walks, float endSeconds) {
    std::vector<float> times{0};
    for (const CurveWalk& walk : walks) {
        const std::ptrdiff_t known = std::ssize(times);
        std::ranges::copy_if(walk.timesSeconds(), std::back_inserter(times),
                             [&](float seconds) { return seconds > 0 && seconds < endSeconds; });
        std::inplace_merge(times.begin(), times.begin() + known, times.end());
        times.erase(std::unique(times.begin(), times.end()), times.end());
    }
    if (endSeconds > 0)
        times.push_back(endSeconds);
    return times;
}

} // namespace

ChannelKeys channelKeysOf(std::span<const Curve> curves, double durationSeconds) {
    const auto endSeconds = static_cast<float>(std::min<double>(durationSeconds, std::numeric_limits<float>::max()));
    std::vector<CurveWalk> walks;
    for (const Curve& curve : curves)
        walks.emplace_back(curve, endSeconds);

    // A cubic channel needs two keys.
    ChannelKeys keys{endSeconds > 0 ? commonInterpolation(curves) : Interpolation::Linear, {}, {}};
    using Floats = std::span<const float>;
    const auto addKey = [&keys](float seconds, Floats inSlopes, Floats values, Floats outSlopes) {
        const bool isCubic = keys.interpolation == Interpolation::Cubic;
        keys.timesSeconds.push_back(seconds);
        for (const Floats part : {isCubic ? inSlopes : Floats(), values, isCubic ? outSlopes : Floats()})
            keys.values.insert(keys.values.end(), part.begin(), part.end());
    };

    ChannelSide before;
    ChannelSide after;
    for (const float seconds : allTimesSeconds(walks, endSeconds)) {
        for (ChannelSide* side : {&before, &after}) {
            side->values.clear();
            side->slopesPerSecond.clear();
        }
        for (CurveWalk& walk : walks)
            walk.addAt(seconds, before, after);
        const float justBefore = std::nextafter(seconds, 0.0F);
        if (keys.interpolation != Interpolation::Step && before.values != after.values && !keys.timesSeconds.empty() &&
            keys.timesSeconds.back() < justBefore)
            addKey(justBefore, before.slopesPerSecond, before.values, before.slopesPerSecond);
        addKey(seconds, before.slopesPerSecond, after.values, after.slopesPerSecond);
    }
    return keys;
}

std::vector<Curve> curvesOf(const ChannelKeys& keys, std::span<const Track> tracks) {
    std::vector<Curve> curves;
    for (const Track track : tracks)
        curves.push_back({track, keys.interpolation, {keys.timesSeconds.begin(), keys.timesSeconds.end()}, {}});
    const std::size_t width = componentCount(tracks.front().channel);
    for (std::size_t index = 0; index < keys.values.size(); ++index)
        curves[index / width % curves.size()].values.push_back(keys.values[index]);
    return curves;
}

} // namespace posepress
