// A whole rest pose, with what the pack leaves out of it.

template <std::size_t Bytes>
inline void copyWithSpill(std::uint8_t* to, const void* from) noexcept {
    if constexpr (Bytes <= 16) {
        std::memcpy(to, from, 16);
    } else {
        POSEPRESS_UNROLL
        for (std::size_t done = 0; done < Bytes; done += sizeof(Floats))
            store(to + done, loadFloats(static_cast<const std::uint8_t*>(from) + done));
    }
}

/// Whole vectors are quicker than exact sizes. What they spill is overwritten by the next copy, and the last bone is
/// copied exactly.
template <std::uint8_t Omitted>
inline void expandRestBones(const detail::RestPose& pose, std::uint32_t boneCount, Transform* local) noexcept {
    constexpr std::size_t storedBytes = restBoneBytes(Omitted);
    constexpr std::size_t start = (Omitted & SkeletonHeader::Rotations) != 0 ? sizeof(Quat) : 0;
    // From one bone's scale to the end of the next one's rotation.
    static constexpr float between[12] = {1, 1, 1, 0, 0, 0, 1};
    constexpr std::size_t gapStart = (Omitted & SkeletonHeader::Scales) != 0 ? 0 : 3;
    local[0].rotation = {};
    auto* bone = reinterpret_cast<std::uint8_t*>(local) + start;
    const std::uint8_t* stored = pose.bytes;
    POSEPRESS_UNROLL_BY_FOUR
    for (std::uint32_t left = boneCount - 1; left > 0; --left, bone += sizeof(Transform), stored += storedBytes) {
        copyWithSpill<storedBytes>(bone, stored);
        copyWithSpill<sizeof(Transform) - storedBytes>(bone + storedBytes, between + gapStart);
    }
    local[boneCount - 1].scale = {1, 1, 1};
    std::memcpy(bone, stored, storedBytes);
}

inline POSEPRESS_FLATTEN void copyRestBones(const detail::RestPose& pose, std::uint32_t boneCount,
                                            Transform* local) noexcept {
    if (pose.omitted == 0)
        std::memcpy(local, pose.bytes, boneCount * sizeof(Transform));
    else if (pose.omitted == SkeletonHeader::Rotations)
        expandRestBones<SkeletonHeader::Rotations>(pose, boneCount, local);
    else if (pose.omitted == SkeletonHeader::Scales)
        expandRestBones<SkeletonHeader::Scales>(pose, boneCount, local);
    else
        expandRestBones<SkeletonHeader::Rotations | SkeletonHeader::Scales>(pose, boneCount, local);
}
