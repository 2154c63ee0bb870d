#include "kernel.h"

namespace posepress::runtime {

void skinningMatrices(const Skin& skin, const Matrix* world, Matrix* skinning, Decoder decoder) noexcept {
    format::kernelFor(decoder).skinningMatrices(skin, world, skinning);
}

BoneSubset chooseBones(const Skeleton& skeleton, const std::uint16_t* wanted, std::uint32_t wantedCount,
                       std::uint16_t* bones) noexcept {
    // The list holds a mark for each bone at first. Numbers then overwrite only marks that have been read.
    std::fill_n(bones, skeleton.boneCount(), std::uint16_t{0});
    for (std::uint32_t index = 0; index < wantedCount; ++index) {
        for (std::int32_t bone = wanted[index]; bone != notFound && bones[bone] == 0;
             bone = skeleton.parent(static_cast<std::uint32_t>(bone)))
            bones[bone] = 1;
    }
    std::uint32_t count = 0;
    for (std::uint32_t bone = 0; bone < skeleton.boneCount(); ++bone) {
        if (bones[bone] != 0)
            bones[count++] = static_cast<std::uint16_t>(bone);
    }
    return {bones, count};
}

Skin reduceSkin(const Skeleton& skeleton, const Skin& skin, BoneSubset subset, const Transform* heldPose,
                Matrix* inverseBinds, std::uint16_t* bones) noexcept {
    for (std::uint32_t joint = 0; joint < skin.jointCount; ++joint) {
        std::uint32_t bone = skin.bones == nullptr ? joint : skin.bones[joint];
        inverseBinds[joint] = skin.inverseBinds[joint];
        while (subset.bones != nullptr && !std::binary_search(subset.bones, subset.bones + subset.count, bone)) {
            if (skeleton.parent(bone) == notFound)
                return {};
            inverseBinds[joint] = multiply(toMatrix(heldPose[bone]), inverseBinds[joint]);
            bone = static_cast<std::uint32_t>(skeleton.parent(bone));
        }
        bones[joint] = static_cast<std::uint16_t>(bone);
    }
    return {inverseBinds, bones, skin.jointCount};
}

} // namespace posepress::runtime
