#pragma once

#include <posepress/detail/clip_layout.h>
#include <posepress/format/pack.h>
#include <posepress/format/value_range.h>
#include <posepress/transform.h>

namespace posepress::runtime::format {

constexpr std::size_t restBoneBytes(std::uint8_t omitted) noexcept {
    return sizeof(Transform) - ((omitted & SkeletonHeader::Rotations) != 0 ? sizeof(Quat) : 0) -
           ((omitted & SkeletonHeader::Scales) != 0 ? sizeof(Vec3) : 0);
}

template <std::uint8_t Omitted>
void copyRestBones(const std::uint8_t* bones, const ValueRange& range) noexcept {
    constexpr std::size_t storedBytes = restBoneBytes(Omitted);
    constexpr std::size_t start = (Omitted & SkeletonHeader::Rotations) != 0 ? sizeof(Quat) : 0;
    bones += range.first / valuesPerBone * storedBytes;

    // Whole vectors are quicker than exact sizes. What they spill is overwritten by the next copy.
    constexpr std::size_t vectorBytes = 16;
    constexpr float ones[4] = {1, 1, 1, 1};
    constexpr Quat unturned;
    std::uint8_t* last = range.address(range.first + range.count - valuesPerBone);
    for (std::uint8_t* bone = range.memory; bone != last; bone += sizeof(Transform), bones += storedBytes) {
        if constexpr (start > 0)
            std::memcpy(bone, &unturned, vectorBytes);
        std::memcpy(bone + start, bones, (storedBytes + vectorBytes - 1) / vectorBytes * vectorBytes);
        if constexpr (start + storedBytes < sizeof(Transform))
            std::memcpy(bone + start + storedBytes, ones, vectorBytes);
    }
    const Transform identity;
    std::memcpy(last, &identity, sizeof identity);
    std::memcpy(last + start, bones, storedBytes);
}

inline void copyRestPose(const detail::RestPose& pose, std::uint32_t boneCount, const ValueRange& range) noexcept {
    if (const std::uint32_t boneValues = boneCount * valuesPerBone; range.first >= boneValues)
        std::memcpy(range.memory, pose.bytes + boneCount * restBoneBytes(pose.omitted), range.count * sizeof(float));
    else if (pose.omitted == 0)
        std::memcpy(range.memory, pose.bytes + range.first * sizeof(float), range.count * sizeof(float));
    else if (pose.omitted == SkeletonHeader::Rotations)
        copyRestBones<SkeletonHeader::Rotations>(pose.bytes, range);
    else if (pose.omitted == SkeletonHeader::Scales)
        copyRestBones<SkeletonHeader::Scales>(pose.bytes, range);
    else
        copyRestBones<SkeletonHeader::Rotations | SkeletonHeader::Scales>(pose.bytes, range);
}

} // namespace posepress::runtime::format
