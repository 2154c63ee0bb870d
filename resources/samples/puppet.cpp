#include "resources/samples/puppet.h"

#include <algorithm>
#include <stdexcept>

namespace posepress::samples {

double ease(double from, double to, double x) {
    const double share = std::clamp((x - from) / (to - from), 0.0, 1.0);
    return share * share * (3 - 2 * share);
}

Quaterniond turnDegrees(const Vector3d& angles) {
    const auto about = [&](int axis) { return Eigen::AngleAxisd(angles[axis] * tau / 360, Vector3d::Unit(axis)); };
    return about(2) * about(0) * about(1);
}

Bone& addBone(Rig& rig, const std::string& name, const std::string& parent, const Vector3d& offsetMetres) {
    const int parentIndex = parent.empty() ? noParent : static_cast<int>(boneIndex(rig, parent));
    return rig.bones.emplace_back(Bone{name, parentIndex, {{}, toVec3(offsetMetres)}});
}

std::size_t boneIndex(const Rig& rig, const std::string& name) {
    const auto bone = std::ranges::find(rig.bones, name, &Bone::name);
    if (bone == rig.bones.end())
        throw std::logic_error("the sample has no bone " + name);
    return static_cast<std::size_t>(bone - rig.bones.begin());
}

Puppet::Puppet(const Rig& rig) : rig_(rig), local_(rig.bones.size()), weights_(rig.morphs.size()) {
    std::ranges::transform(rig.bones, local_.begin(), &Bone::rest);
    std::ranges::transform(rig.morphs, weights_.begin(), &MorphTarget::restWeight);
}

Affine Puppet::world(int bone) const {
    if (bone == noParent)
        return Affine::Identity();
    const auto index = static_cast<std::size_t>(bone);
    return world(rig_.bones[index].parent) * toAffine(local_[index]);
}

Affine Puppet::world(const std::string& name) const {
    return world(static_cast<int>(boneIndex(rig_, name)));
}

void Puppet::move(const std::string& name, const Vector3d& metres) {
    Vec3& translation = bone(name).translation;
    translation = toVec3(toEigen(translation) + metres);
}

void Puppet::turn(const std::string& name, const Vector3d& degrees) {
    bone(name).rotation = toQuat(turnDegrees(degrees));
}

void Puppet::orient(const std::string& name, const Quaterniond& rotation) {
    const Quaterniond parent(world(rig_.bones[boneIndex(rig_, name)].parent).linear());
    bone(name).rotation = toQuat((parent.conjugate() * rotation).normalized());
}

Clip record(const Rig& rig, const std::string& name, std::size_t intervals, const Performance& perform) {
    Clip clip;
    clip.name = name;
    clip.fps = sampleFps;
    clip.frameCount = intervals + 1;
    clip.boneCount = rig.bones.size();
    clip.morphCount = rig.morphs.size();
    for (std::size_t frame = 0; frame < clip.frameCount; ++frame) {
        Puppet puppet(rig);
        perform(puppet, static_cast<double>(frame) / static_cast<double>(intervals));
        clip.poses.insert(clip.poses.end(), puppet.local().begin(), puppet.local().end());
        clip.weights.insert(clip.weights.end(), puppet.weights().begin(), puppet.weights().end());
    }
    return clip;
}

Clip recordLoop(const Rig& rig, const std::string& name, std::size_t intervals, const Performance& perform) {
    return record(rig, name, intervals, [&](Puppet& puppet, double share) { perform(puppet, share < 1 ? share : 0); });
}

} // namespace posepress::samples
