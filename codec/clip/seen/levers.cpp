#include "codec/clip/seen/levers.h"

#include "codec/clip/additive.h"
#include "codec/clip/seen/body.h"
#include "codec/clip/shell.h"
#include "codec/clip/source_player.h"

namespace posepress {

double distanceBetween(Channel channel, const std::array<double, 4>& a, const std::array<double, 4>& b) {
    const Eigen::Vector4d first(a.data());
    const Eigen::Vector4d second(b.data());
    if (channel != Channel::Rotation)
        return channel == Channel::Translation ? (first - second).norm() : (first - second).cwiseAbs().maxCoeff();
    const double side = first.dot(second) < 0 ? -1 : 1;
    return 4 * std::asin((first.normalized() - side * second.normalized()).norm() / 2);
}

bool staysWithin(const Curve& curve, double distance) {
    const CurvePlayer player(curve);
    for (std::size_t key = 1; key < curve.timesSeconds.size(); ++key) {
        if (distanceBetween(curve.track.channel, player.atKey(0), player.atKey(key)) > distance)
            return false;
    }
    return curve.interpolation != Interpolation::Cubic;
}

Levers::Levers(const Rig& rig, const Clip& clip) : bones_(rig.bones.size()) {
    const std::shared_ptr<const Body> body = bodyOf(rig, clip);
    std::ranges::transform(body->morphs(), std::back_inserter(morphs_), &Body::Morph::reachMetres);
    std::vector<double> scales(bones_.size());
    std::vector<double> offsets(bones_.size());
    const Clip base = clip.origin.base ? baseFrames(rig, clip) : Clip();
    std::vector<double> baseScales(bones_.size(), base.poses.empty() ? 1 : 0);
    for (std::size_t index = 0; index < clip.poses.size(); ++index) {
        const std::size_t bone = index % bones_.size();
        const Transform local = base.poses.empty() ? clip.poses[index] : applied(base.poses[index], clip.poses[index]);
        scales[bone] = std::max(scales[bone], toEigen(local.scale).cwiseAbs().maxCoeff());
        offsets[bone] = std::max(offsets[bone], toEigen(local.translation).norm());
        if (!base.poses.empty())
            baseScales[bone] = std::max(baseScales[bone], toEigen(base.poses[index].scale).cwiseAbs().maxCoeff());
    }

    constexpr double usualShellMetres = 0.03;
    const std::vector<Shell> boneShells = shells(rig, std::vector(bones_.size(), usualShellMetres));
    std::vector<double> reaches(bones_.size());
    for (std::size_t bone = bones_.size(); bone-- > 0;) {
        reaches[bone] = std::max({reaches[bone], body->parts()[bone].radius, boneShells[bone].maxCoeff()});
        if (const auto parent = static_cast<std::size_t>(rig.bones[bone].parent); rig.bones[bone].parent != noParent)
            reaches[parent] = std::max(reaches[parent], offsets[bone] + scales[bone] * reaches[bone]);
    }
    for (std::size_t bone = 0; bone < bones_.size(); ++bone) {
        const auto parent = static_cast<std::size_t>(rig.bones[bone].parent);
        const double above =
            rig.bones[bone].parent == noParent ? 1 : of({Channel::Translation, parent}) * scales[parent];
        bones_[bone] = {above * scales[bone] * reaches[bone], above, above * reaches[bone] * baseScales[bone]};
    }
}

} // namespace posepress
