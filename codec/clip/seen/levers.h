#pragma once

#include "codec/clip/clip.h"

#include <array>

namespace posepress {

/// How far apart two values of a channel are: in radians for rotations, and by the largest component for scales.
[[nodiscard]] double distanceBetween(Channel channel, const std::array<double, 4>& a, const std::array<double, 4>& b);

/// Whether a curve that is not cubic keeps within this distance of its first key.
[[nodiscard]] bool staysWithin(const Curve& curve, double distance);

/// For each track, the most metres that a point of the body moves for a distance of 1 between its values.
class Levers {
public:
    Levers(const Rig& rig, const Clip& clip);

    [[nodiscard]] double of(Track track) const {
        return track.channel == Channel::Weight ? morphs_[track.target]
                                                : bones_[track.target][static_cast<std::size_t>(track.channel)];
    }

private:
    std::vector<std::array<double, 3>> bones_;
    std::vector<double> morphs_;
};

} // namespace posepress
