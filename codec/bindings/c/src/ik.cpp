#include "conversions.h"
#include "handles.h"

#include <posepress/ik.h>

using namespace posepress;
using namespace posepress::c_api;

namespace {

std::optional<runtime::Vec3> vectorIf(std::uint32_t isGiven, const ppk_vec3& vector) noexcept {
    return isGiven != 0 ? std::optional(toRuntime(vector)) : std::nullopt;
}

ppk_status checkGoal(const ppk_two_bone_ik& limb, std::uint32_t boneCount) noexcept {
    return firstFailure({checkIndex(limb.root, boneCount), checkIndex(limb.middle, boneCount),
                         checkIndex(limb.end, boneCount),
                         checkConstant(limb.flags, PPK_LIMB_HAS_POLE | PPK_LIMB_HAS_HINGE | PPK_LIMB_SOFT)});
}

ppk_status checkGoal(const ppk_aim_ik& aim, std::uint32_t boneCount) noexcept {
    return firstFailure(
        {checkIndex(aim.bone, boneCount), checkConstant(aim.flags, PPK_AIM_HAS_UPRIGHT | PPK_AIM_HAS_LIMIT)});
}

runtime::TwoBoneIk goalOf(const ppk_two_bone_ik& limb) noexcept {
    runtime::TwoBoneIk goal;
    goal.root = limb.root;
    goal.middle = limb.middle;
    goal.end = limb.end;
    goal.target = toRuntime(limb.target);
    goal.pole = vectorIf(limb.flags & PPK_LIMB_HAS_POLE, limb.pole);
    goal.hinge = vectorIf(limb.flags & PPK_LIMB_HAS_HINGE, limb.hinge);
    goal.weight = limb.weight;
    goal.reach = (limb.flags & PPK_LIMB_SOFT) != 0 ? runtime::Reach::Soft : runtime::Reach::Exact;
    return goal;
}

runtime::AimIk goalOf(const ppk_aim_ik& aim) noexcept {
    runtime::AimIk goal;
    goal.bone = aim.bone;
    goal.target = toRuntime(aim.target);
    goal.forward = toRuntime(aim.forward);
    goal.up = toRuntime(aim.up);
    goal.upright = vectorIf(aim.flags & PPK_AIM_HAS_UPRIGHT, aim.upright);
    goal.weight = aim.weight;
    if ((aim.flags & PPK_AIM_HAS_LIMIT) != 0)
        goal.maxRadians = aim.max_radians;
    return goal;
}

template <typename Goal>
ppk_status solveFor(const ppk_pack* pack, const Goal* goal, ppk_transform* local, ppk_matrix* world,
                    std::uint32_t length, std::uint32_t* reached) noexcept {
    return withSkeleton(pack, [&](const runtime::Skeleton& skeleton) {
        const std::uint32_t boneCount = skeleton.boneCount();
        const ppk_status ofGoal = ifValid({checkPointer(goal)}, [&] { return checkGoal(*goal, boneCount); });
        const ppk_status room =
            firstFailure({checkRoom(local, length, boneCount), checkRoom(world, length, boneCount)});
        return ifValid({ofGoal, room, checkOptional(reached)}, [&] {
            const runtime::IkStatus status = runtime::solve(skeleton, goalOf(*goal), inPlace(local), inPlace(world));
            if (reached != nullptr && status != runtime::IkStatus::Invalid)
                *reached = status == runtime::IkStatus::Reached ? 1 : 0;
            return checkThat(status != runtime::IkStatus::Invalid, PPK_BAD_VALUE);
        });
    });
}

} // namespace

ppk_status ppk_solve_two_bone(const ppk_pack* pack, const ppk_two_bone_ik* limb, ppk_transform* local,
                              ppk_matrix* world, uint32_t bone_count, uint32_t* reached) {
    return solveFor(pack, limb, local, world, bone_count, reached);
}

ppk_status ppk_solve_aim(const ppk_pack* pack, const ppk_aim_ik* aim, ppk_transform* local, ppk_matrix* world,
                         uint32_t bone_count, uint32_t* reached) {
    return solveFor(pack, aim, local, world, bone_count, reached);
}
