#pragma once

#include "codec/clip/source_clip.h"

#include <array>
#include <span>

namespace posepress {

/// Files hold key times as floats, which cannot hit i / fps exactly. A time this near a key is on it.
[[nodiscard]] double keySnapSeconds(double seconds);

/// Evaluates a curve at times that never go back. The curve must outlive it.
class CurvePlayer {
public:
    using Value = std::array<double, 4>;

    explicit CurvePlayer(const Curve& curve) : curve_(curve) {}

    /// A rotation has unit length.
    [[nodiscard]] Value at(double seconds);

private:
    [[nodiscard]] Value interpolate(double seconds) const;
    [[nodiscard]] Value stored(std::size_t index) const;
    [[nodiscard]] Value keyValue(std::size_t key) const;

    const Curve& curve_;
    std::size_t key_ = 0;
};

/// Evaluates a whole clip at times that never go back. The rig and the clip must outlive it.
class SourcePlayer {
public:
    SourcePlayer(const Rig& rig, const SourceClip& source);

    void sample(double seconds, std::span<Transform> pose, std::span<float> weights);

private:
    const Rig& rig_;
    const SourceClip& source_;
    std::vector<CurvePlayer> players_;
};

} // namespace posepress
