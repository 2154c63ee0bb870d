#pragma once

#include <posepress/detail/clip_layout.h>
#include <posepress/format/pack.h>
#include <posepress/transform.h>

#include <cstring>

/// Single values of a rest pose. The kernel copies whole ones.
namespace posepress::runtime::format {

constexpr std::size_t restBoneBytes(std::uint8_t omitted) noexcept {
    return sizeof(Transform) - ((omitted & SkeletonHeader::Rotations) != 0 ? sizeof(Quat) : 0) -
           ((omitted & SkeletonHeader::Scales) != 0 ? sizeof(Vec3) : 0);
}

inline Transform restBone(const detail::RestPose& pose, std::uint32_t bone) noexcept {
    const std::uint8_t* stored = pose.bytes + bone * restBoneBytes(pose.omitted);
    Transform rest;
    if ((pose.omitted & SkeletonHeader::Rotations) == 0) {
        std::memcpy(&rest.rotation, stored, sizeof(Quat));
        stored += sizeof(Quat);
    }
    std::memcpy(&rest.translation, stored, sizeof(Vec3));
    if ((pose.omitted & SkeletonHeader::Scales) == 0)
        std::memcpy(&rest.scale, stored + sizeof(Vec3), sizeof(Vec3));
    return rest;
}

inline void copyRestWeights(const detail::RestPose& pose, std::uint32_t boneCount, std::uint32_t morphCount,
                            float* weights) noexcept {
    std::memcpy(weights, pose.bytes + boneCount * restBoneBytes(pose.omitted), morphCount * sizeof(float));
}

} // namespace posepress::runtime::format
