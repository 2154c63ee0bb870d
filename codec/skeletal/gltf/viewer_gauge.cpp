#include "codec/skeletal/gltf/viewer_gauge.h"

#include "codec/clip/seen/body.h"

#include <numeric>

namespace posepress {
namespace {

/// For each rotation that is not of unit length but for the rounding of floats, its lengths as a curve of one number.
std::vector<Curve> rotationLengths(const SourceClip& clip) {
    std::vector<Curve> lengths;
    for (const Curve& curve : clip.curves) {
        // Viewers must normalize cubic rotations.
        if (curve.track.channel != Channel::Rotation || curve.interpolation == Interpolation::Cubic)
            continue;
        Curve length{{Channel::Weight, curve.track.target}, curve.interpolation, curve.timesSeconds, {}};
        for (auto key = curve.values.begin(); key != curve.values.end(); key += 4)
            length.values.push_back(static_cast<float>(std::sqrt(std::inner_product(key, key + 4, key, 0.0))));
        if (std::ranges::any_of(length.values, [](float value) { return std::abs(value - 1) > 3e-7F; }))
            lengths.push_back(std::move(length));
    }
    return lengths;
}

PosePlayer withLengths(PosePlayer player, const std::vector<Curve>& lengths) {
    return [&lengths, player = std::move(player), players = std::vector<CurvePlayer>(lengths.begin(), lengths.end())](
               double seconds, std::span<Transform> pose, std::span<float> weights) mutable {
        player(seconds, pose, weights);
        for (std::size_t index = 0; index < lengths.size(); ++index) {
            Quat& rotation = pose[lengths[index].track.target].rotation;
            rotation = toQuat(Eigen::Quaterniond(toEigen(rotation).coeffs() * players[index].exactlyAt(seconds)[0]));
        }
    };
}

} // namespace

ViewerGauge::ViewerGauge(const Rig& rig, const Clip& clip, const CompressionSettings& settings)
    : rig_(rig), clip_(clip), body_(bodyOf(rig, clip)), shellsMetres_(shellDistancesMetres(rig, settings)),
      source_(playingSource(rig, clip)) {
    std::ranges::transform(body_->morphs(), std::back_inserter(morphedBones_), &Body::Morph::owners);
    limitsMm_ = posepress::limitsMm(rig, settings, morphedBones_);
}

ErrorMap ViewerGauge::errors(const SourceClip& played, const Work& work) const {
    Playing playing = playingCurves(rig_, played);
    const SeenGauge gauge{rig_, clip_, source_, playing, shellsMetres_, body_.get()};
    ErrorMap map = gauge.measure(work);
    if (const std::vector<Curve> lengths = rotationLengths(played); !lengths.empty()) {
        playing.player = withLengths(playing.player, lengths);
        playing.trustsRotationLengths = true;
        std::ranges::transform(map.errorsMm, gauge.measure(work).errorsMm, map.errorsMm.begin(), std::ranges::max);
    }
    return map;
}

} // namespace posepress
