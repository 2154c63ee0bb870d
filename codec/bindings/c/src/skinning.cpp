#include "skinning.h"

#include "conversions.h"
#include "handles.h"

#include <algorithm>
#include <functional>

using namespace posepress;
using namespace posepress::c_api;

namespace {

ppk_status checkBones(const std::uint16_t* bones, std::uint32_t count, std::uint32_t boneCount) noexcept {
    return ifValid({checkArray(bones, count)}, [&] {
        return checkThat(std::all_of(bones, bones + count, [&](std::uint16_t bone) { return bone < boneCount; }),
                         PPK_BAD_INDEX);
    });
}

/// The runtime finds this out only when it has written a part of the result.
ppk_status checkEveryJointHasAncestor(const runtime::Skeleton& skeleton, const ppk_skin& skin,
                                      runtime::BoneSubset subset) noexcept {
    for (std::uint32_t joint = 0; subset.bones != nullptr && joint < skin.joint_count; ++joint) {
        std::uint32_t bone = skin.bones == nullptr ? joint : skin.bones[joint];
        while (!std::binary_search(subset.bones, subset.bones + subset.count, bone)) {
            bone = indexOf(skeleton.parent(bone));
            if (bone == PPK_NONE)
                return PPK_MISMATCH;
        }
    }
    return PPK_OK;
}

} // namespace

ppk_status c_api::checkSubset(const ppk_subset* subset, const runtime::Skeleton& skeleton) noexcept {
    if (subset == nullptr || checkOptional(subset) != PPK_OK)
        return checkOptional(subset);
    return ifValid({checkBones(subset->bones, subset->count, skeleton.boneCount())}, [&] {
        const std::uint16_t* end = subset->bones + subset->count;
        const auto hasParent = [&](std::uint16_t bone) {
            const std::uint32_t parent = indexOf(skeleton.parent(bone));
            return parent == PPK_NONE || std::binary_search(subset->bones, end, parent);
        };
        return checkThat(std::adjacent_find(subset->bones, end, std::greater_equal<>()) == end &&
                             std::all_of(subset->bones, end, hasParent),
                         PPK_BAD_VALUE);
    });
}

ppk_status c_api::checkSkinIsOn(const ppk_skin& skin, const ppk_subset& subset) noexcept {
    for (std::uint32_t joint = 0; subset.bones != nullptr && joint < skin.joint_count; ++joint) {
        if (!std::binary_search(subset.bones, subset.bones + subset.count,
                                skin.bones == nullptr ? joint : skin.bones[joint]))
            return PPK_MISMATCH;
    }
    return PPK_OK;
}

ppk_status c_api::checkSkin(const ppk_skin* skin, uint32_t boneCount) noexcept {
    return ifValid({checkPointer(skin)}, [&] {
        return firstFailure({checkArray(skin->inverse_binds, skin->joint_count),
                             skin->bones == nullptr ? checkThat(skin->joint_count <= boneCount, PPK_BAD_INDEX)
                                                    : checkBones(skin->bones, skin->joint_count, boneCount)});
    });
}

ppk_status ppk_local_to_world(const ppk_pack* pack, const ppk_subset* subset, const ppk_transform* local,
                              uint32_t local_count, ppk_matrix* world, uint32_t capacity) {
    return withSkeleton(pack, [&](const runtime::Skeleton& skeleton) {
        const std::uint32_t boneCount = skeleton.boneCount();
        return ifValid({checkSubset(subset, skeleton), checkRoom(local, local_count, boneCount),
                        checkRoom(world, capacity, boneCount)},
                       [&] { skeleton.localToWorld(inPlace(local), inPlace(world), subsetOf(subset)); });
    });
}

ppk_status ppk_skinning_matrices(const ppk_skin* skin, const ppk_matrix* world, uint32_t world_count,
                                 ppk_matrix* skinning, uint32_t capacity) {
    return ifValid({checkArray(world, world_count), checkSkin(skin, world_count)}, [&] {
        return ifValid({checkRoom(skinning, capacity, skin->joint_count)},
                       [&] { runtime::skinningMatrices(skinOf(*skin), inPlace(world), inPlace(skinning)); });
    });
}

ppk_status ppk_choose_bones(const ppk_pack* pack, const uint16_t* wanted, uint32_t wanted_count, uint16_t* bones,
                            uint32_t capacity, ppk_subset* subset) {
    return withSkeleton(pack, [&](const runtime::Skeleton& skeleton) {
        const ppk_status status = firstFailure({checkBones(wanted, wanted_count, skeleton.boneCount()),
                                                checkRoom(bones, capacity, skeleton.boneCount()), checkPointer(subset),
                                                checkThat(bones != wanted, PPK_BAD_VALUE)});
        if (status == PPK_OK)
            *subset = {bones, runtime::chooseBones(skeleton, wanted, wanted_count, bones).count};
        return status;
    });
}

ppk_status ppk_reduce_skin(const ppk_pack* pack, const ppk_skin* skin, const ppk_subset* subset,
                           const ppk_transform* held_pose, uint32_t held_count, ppk_matrix* inverse_binds,
                           uint16_t* bones, uint32_t capacity, ppk_skin* reduced) {
    return withSkeleton(pack, [&](const runtime::Skeleton& skeleton) {
        const std::uint32_t boneCount = skeleton.boneCount();
        const ppk_status inputs = firstFailure(
            {checkSkin(skin, boneCount), checkSubset(subset, skeleton), checkRoom(held_pose, held_count, boneCount)});
        if (inputs != PPK_OK)
            return inputs;
        const std::uint32_t jointCount = skin->joint_count;
        return ifValid({checkRoom(inverse_binds, capacity, jointCount), checkRoom(bones, capacity, jointCount),
                        checkPointer(reduced), checkEveryJointHasAncestor(skeleton, *skin, subsetOf(subset))},
                       [&] {
                           const runtime::Skin result =
                               runtime::reduceSkin(skeleton, skinOf(*skin), subsetOf(subset), inPlace(held_pose),
                                                   inPlace(inverse_binds), bones);
                           *reduced = {inverse_binds, bones, result.jointCount};
                       });
    });
}
