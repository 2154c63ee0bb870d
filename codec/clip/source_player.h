#pragma once

#include "codec/clip/clip.h"

#include <array>
#include <functional>

namespace posepress {

/// Exporters round key times, which then miss i / fps. When a clip is sampled, a time this near a key is on it.
[[nodiscard]] double keySnapSeconds(double seconds);

/// Evaluates a curve, most quickly at times near the last. A rotation has unit length. The curve must outlive it.
class CurvePlayer {
public:
    using Value = std::array<double, 4>;

    explicit CurvePlayer(const Curve& curve) : curve_(&curve) {}

    /// Snaps to keys by keySnapSeconds.
    [[nodiscard]] Value at(double seconds) { return snapped(seconds, keySnapSeconds(seconds)); }
    /// As an engine plays it: but for steps, it snaps only by the rounding of a float.
    [[nodiscard]] Value exactlyAt(double seconds);
    /// The same, except that at a cut it gives the value before.
    [[nodiscard]] Value comingTo(double seconds);
    [[nodiscard]] Value atKey(std::size_t key) const;

private:
    [[nodiscard]] Value snapped(double seconds, double snapSeconds);
    [[nodiscard]] Value interpolate(double seconds) const;
    [[nodiscard]] Value stored(std::size_t index) const;

    const Curve* curve_;
    std::size_t key_ = 0;
};

/// Whether a curve has one value at all times.
[[nodiscard]] bool isConstant(const Curve& curve);

/// Straight, or for rotations along the shorter arc at constant speed.
[[nodiscard]] CurvePlayer::Value blendValues(Channel channel, const CurvePlayer::Value& from,
                                             const CurvePlayer::Value& to, double share);
[[nodiscard]] Transform blendTransforms(Transform from, const Transform& to, double share);

/// Writes the pose and the morph weights at a time. Each thread needs a copy. What it plays must outlive it.
using PosePlayer = std::function<void(double seconds, std::span<Transform> pose, std::span<float> weights)>;

[[nodiscard]] PosePlayer playerOf(const Rig& rig, const SourceClip& source);
/// Blends frames at a fixed rate, without loss.
[[nodiscard]] PosePlayer playerOf(const Clip& clip);
[[nodiscard]] PosePlayer playerOf(const runtime::Clip& clip);

} // namespace posepress
