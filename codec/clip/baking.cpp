#include "codec/clip/baking.h"

#include "codec/clip/track_samples.h"

namespace posepress {
namespace {

using Eigen::Vector4d;

/// Nearly distanceBetween where that is small, and much quicker.
double smallGap(Channel channel, const Vector4d& a, const Vector4d& b) {
    return channel == Channel::Rotation ? 2 * std::min((a - b).norm(), (a + b).norm()) : (a - b).norm();
}

CurveValue valueOfVector(const Vector4d& v) {
    return {v[0], v[1], v[2], v[3]};
}

class CurveBaker {
public:
    CurveBaker(Track track, double precision, const std::function<CurveValue(double, KeySide)>& valueAt)
        : track_(track), precision_(precision), valueAt_(valueAt) {}

    Curve run(std::span<const double> times) {
        keys_.push_back({0, Vector4d(valueAt_(0, KeySide::After).data())});
        for (const double seconds : times.subspan(1)) {
            reach(seconds, KeySide::Before, 0);
            if (const Vector4d after = sample(seconds, KeySide::After, keys_.back().value);
                !isNear(after, keys_.back().value))
                keys_.push_back({seconds, after});
        }
        return toCurve();
    }

private:
    struct Key {
        double seconds;
        Vector4d value;
        Vector4d in = Vector4d::Zero();
        Vector4d out = Vector4d::Zero();
    };

    [[nodiscard]] bool isNear(const Vector4d& a, const Vector4d& b, double share = 1) const {
        return smallGap(track_.channel, a, b) <= share * precision_;
    }

    [[nodiscard]] Vector4d sample(double seconds, KeySide side, const Vector4d& before) const {
        const Vector4d value(valueAt_(seconds, side).data());
        return track_.channel == Channel::Rotation && value.dot(before) < 0 ? Vector4d(-value) : value;
    }

    /// Fits a cubic through four evenly spaced values, and halves the span until that is right in the middle too.
    void reach(double seconds, KeySide side, int depth) {
        // Players snap to keys, so nothing can be learnt of a span that is not much longer than they snap by.
        const double shortestSeconds = std::max(1e-4, 64 * runtime::format::roundingSeconds(seconds));
        constexpr int mostHalvings = 8;
        const double startSeconds = keys_.back().seconds;
        const double span = seconds - startSeconds;
        const Vector4d a = keys_.back().value;
        if (span < shortestSeconds) {
            const Vector4d end = sample(seconds, side, a);
            holds_ = holds_ && isNear(a, end);
            keys_.back().out = (end - a) / span;
            keys_.push_back({seconds, end, keys_.back().out});
            return;
        }
        const Vector4d b = sample(startSeconds + span / 3, KeySide::After, a);
        const Vector4d c = sample(startSeconds + 2 * span / 3, KeySide::After, b);
        const Vector4d d = sample(seconds, side, c);
        if (isNear(a, b) && isNear(a, c) && isNear(a, d)) {
            keys_.push_back({seconds, d});
            return;
        }
        Vector4d middle = (9 * (b + c) - a - d) / 16;
        if (track_.channel == Channel::Rotation)
            middle.normalize();
        // The fit is off by about twice as much towards the ends.
        if (depth < mostHalvings && span > 2 * shortestSeconds &&
            !isNear(middle, sample(startSeconds + span / 2, KeySide::After, b), 0.5)) {
            reach(startSeconds + span / 2, KeySide::After, depth + 1);
            return reach(seconds, side, depth + 1);
        }
        const auto isStraight = [&](const Vector4d& value, double share) {
            return isNear(value,
                          Vector4d(blendValues(track_.channel, valueOfVector(a), valueOfVector(d), share).data()));
        };
        holds_ = false;
        isStraight_ = isStraight_ && isStraight(b, 1.0 / 3) && isStraight(c, 2.0 / 3);
        keys_.back().out = (-11 * a + 18 * b - 9 * c + 2 * d) / (2 * span);
        keys_.push_back({seconds, d, (11 * d - 18 * c + 9 * b - 2 * a) / (2 * span)});
    }

    [[nodiscard]] Curve toCurve() const {
        if (std::ranges::all_of(keys_, [this](const Key& key) { return isNear(key.value, keys_.front().value); }))
            return constantCurve(track_, valueOfVector(keys_.front().value));
        const bool hasCut = std::ranges::adjacent_find(keys_, {}, &Key::seconds) != keys_.end();
        Curve curve{track_,
                    !isStraight_       ? Interpolation::Cubic
                    : holds_ && hasCut ? Interpolation::Step
                                       : Interpolation::Linear,
                    {},
                    {}};
        const Key* kept = nullptr;
        // A curve holds before its first key anyway, and a lead-in is known by that key's time.
        const bool startsLate = keys_[0].value == keys_[1].value && keys_[0].out.isZero(0) && !hasCut;
        for (const Key& key : std::span(keys_).subspan(startsLate ? 1 : 0)) {
            if (curve.interpolation == Interpolation::Step && kept != nullptr && isNear(key.value, kept->value))
                continue;
            kept = &key;
            curve.timesSeconds.push_back(key.seconds);
            if (!isStraight_)
                appendValue(curve, valueOfVector(key.in));
            appendValue(curve, valueOfVector(key.value));
            if (!isStraight_)
                appendValue(curve, valueOfVector(key.out));
        }
        return curve;
    }

    Track track_;
    double precision_;
    const std::function<CurveValue(double, KeySide)>& valueAt_;
    std::vector<Key> keys_;
    /// Whether every span so far stands still, and whether each runs straight.
    bool holds_ = true;
    bool isStraight_ = true;
};

} // namespace

TrackReader::TrackReader(const Rig& rig, const SourceClip& clip, Track track)
    : still_(toDoubles(restValue(rig, track))) {
    const Curve* curve = findCurve(clip, track);
    if (curve != nullptr && isConstant(*curve)) {
        still_ = CurvePlayer(*curve).atKey(0);
    } else if (curve != nullptr) {
        moving_ = curve;
        player_.emplace(*curve);
    } else if (track.channel == Channel::Rotation) {
        still_ = valueOf(rotationOfValue(still_).normalized());
    }
}

CurveValue TrackReader::at(double seconds, KeySide side) {
    if (!player_)
        return still_;
    if (moving_->interpolation != Interpolation::Step)
        return side == KeySide::Before ? player_->comingTo(seconds) : player_->exactlyAt(seconds);
    const std::vector<double>& times = moving_->timesSeconds;
    const double rounding = runtime::format::roundingSeconds(seconds);
    const auto next =
        std::upper_bound(times.begin() + 1, times.end(), seconds + (side == KeySide::Before ? -rounding : rounding));
    return player_->atKey(static_cast<std::size_t>(next - times.begin()) - 1);
}

void TrackReader::addKeyTimes(std::vector<double>& times) const {
    if (moves())
        times.insert(times.end(), moving_->timesSeconds.begin(), moving_->timesSeconds.end());
}

ExactTransform ExactTransform::of(const Transform& transform) {
    return {toEigen(transform.rotation).normalized(), toEigen(transform.translation), toEigen(transform.scale)};
}

Transform ExactTransform::rounded() const {
    return {toQuat(rotation), toVec3(translation), toVec3(scale)};
}

Affine ExactTransform::affine() const {
    Affine result;
    result.linear() = rotation.toRotationMatrix() * scale.asDiagonal();
    result.translation() = translation;
    return result;
}

CurveValue ExactTransform::channel(Channel channel) const {
    return channel == Channel::Rotation ? valueOf(rotation) : valueOf(channel == Channel::Scale ? scale : translation);
}

ExactTransform ExactTransform::times(const ExactTransform& child, double* shear) const {
    ExactTransform product{child.rotation, translation + rotation * scale.cwiseProduct(child.translation),
                           scale.x() * child.scale};
    if (scale.x() != scale.y() || scale.x() != scale.z()) {
        // A mirror passes through a turn by mirroring its axis.
        const Eigen::Vector3d signs = scale.unaryExpr([](double value) { return value < 0 ? -1.0 : 1.0; });
        product.rotation.vec() = signs.prod() * signs.cwiseProduct(child.rotation.vec());
        const Eigen::Matrix3d turn = product.rotation.toRotationMatrix();
        Eigen::Matrix3d stretch = turn.transpose() * scale.cwiseAbs().asDiagonal() * turn;
        product.scale = signs.cwiseProduct(stretch.diagonal()).cwiseProduct(child.scale);
        stretch.diagonal().setZero();
        if (shear != nullptr)
            *shear = std::max(*shear, stretch.cwiseAbs().maxCoeff() / scale.cwiseAbs().maxCoeff());
    }
    product.rotation = rotation * product.rotation;
    return product;
}

BoneReader::BoneReader(const Rig& rig, const SourceClip& clip, std::size_t bone)
    : tracks_{TrackReader(rig, clip, {Channel::Rotation, bone}), TrackReader(rig, clip, {Channel::Translation, bone}),
              TrackReader(rig, clip, {Channel::Scale, bone})} {}

ExactTransform BoneReader::at(double seconds, KeySide side) {
    return {rotationOfValue(tracks_[0].at(seconds, side)), vectorOfValue(tracks_[1].at(seconds, side)),
            vectorOfValue(tracks_[2].at(seconds, side))};
}

void BoneReader::addKeyTimes(std::vector<double>& times) const {
    for (const TrackReader& track : tracks_)
        track.addKeyTimes(times);
}

ChainReader::ChainReader(const Rig& rig, const SourceClip& clip, std::span<const std::size_t> bones) {
    for (const std::size_t bone : bones)
        bones_.emplace_back(rig, clip, bone).addKeyTimes(keyTimes_);
    keyTimes_ = distinctTimes(std::move(keyTimes_), clip.durationSeconds);
}

ExactTransform ChainReader::at(double seconds, KeySide side, ExactTransform above, double* shear) {
    for (BoneReader& bone : bones_)
        above = above.times(bone.at(seconds, side), shear);
    return above;
}

std::vector<double> distinctTimes(std::vector<double> times, double durationSeconds) {
    using runtime::format::roundingSeconds;
    std::ranges::sort(times);
    std::vector<double> distinct{0};
    for (const double seconds : times) {
        if (seconds > distinct.back() + roundingSeconds(distinct.back()) &&
            seconds < durationSeconds - roundingSeconds(durationSeconds))
            distinct.push_back(seconds);
    }
    if (durationSeconds > 0)
        distinct.push_back(durationSeconds);
    return distinct;
}

TrackPrecisions::TrackPrecisions(const Rig& rig) {
    std::vector<double> worldScales;
    for (const Bone& bone : rig.bones) {
        const double above = bone.parent == noParent ? 1 : worldScales[static_cast<std::size_t>(bone.parent)];
        const double largest = toEigen(bone.rest.scale).cwiseAbs().maxCoeff();
        // A bone that is hidden at rest counts as if it had full size.
        const double own = largest > 1e-9 ? largest : 1;
        worldScales.push_back(above * own);
        bones_.push_back({bakingPrecision, bakingPrecision / above, bakingPrecision * own});
    }
}

double TrackPrecisions::of(Track track) const {
    return track.channel == Channel::Weight ? bakingPrecision
                                            : bones_[track.target][static_cast<std::size_t>(track.channel)];
}

Curve bakeCurve(Track track, std::span<const double> times, double precision,
                const std::function<CurveValue(double, KeySide)>& valueAt) {
    return CurveBaker(track, precision, valueAt).run(times);
}

void addUnlessAtRest(Curve curve, const Rig& rig, double precision, std::vector<Curve>& curves) {
    const Vector4d rest(toDoubles(restValue(rig, curve.track)).data());
    if (!isConstant(curve) ||
        smallGap(curve.track.channel, Vector4d(CurvePlayer(curve).atKey(0).data()), rest) > precision)
        curves.push_back(std::move(curve));
}

} // namespace posepress
