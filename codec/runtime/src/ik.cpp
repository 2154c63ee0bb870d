#include "limb.h"

#include <algorithm>

namespace posepress::runtime {

using namespace format;
using namespace format::motion;

namespace {

Vec3 columnOf(const Matrix& matrix, int column) noexcept {
    return {matrix.m[4 * column], matrix.m[4 * column + 1], matrix.m[4 * column + 2]};
}

Vec3 jointOf(const Matrix& matrix) noexcept {
    return columnOf(matrix, 3);
}

Vec3 directionInWorld(const Matrix& matrix, const Vec3& v) noexcept {
    return columnOf(matrix, 0) * v.x + columnOf(matrix, 1) * v.y + columnOf(matrix, 2) * v.z;
}

/// A mirror reverses the sense of a turn.
float handednessOf(const Matrix& matrix) noexcept {
    return std::copysign(1.0F, inner(cross(columnOf(matrix, 0), columnOf(matrix, 1)), columnOf(matrix, 2)));
}

bool isFinite(const Vec3& v) noexcept {
    return std::isfinite(inner(v, v));
}

/// Turns a bone about its joint by a share of a rotation that is given in the world.
void turnBone(const Skeleton& skeleton, std::uint32_t bone, Quat turn, float share, Transform* local,
              const Matrix* world) noexcept {
    if (const std::int32_t parent = skeleton.parent(bone); parent != notFound) {
        const Vec3 axis = Vec3{turn.x, turn.y, turn.z} * handednessOf(world[parent]);
        const auto along = [&](int column) { return inner(unitOr(columnOf(world[parent], column), {}), axis); };
        turn = normalizedOrIdentity({along(0), along(1), along(2), turn.w});
    }
    const Quat eased = slerp({}, turn, ArcBlend(std::clamp(share, 0.0F, 1.0F)));
    local[bone].rotation = normalizedOrIdentity(product(eased, local[bone].rotation));
}

/// The turn about an axis that takes one direction as near to another as it can.
Quat twistBetween(const Vec3& axis, const Vec3& from, const Vec3& to) noexcept {
    const Vec3 side = cross(unitOr(axis, {}), unitOr(to, {}));
    if (inner(side, side) < 1e-10F)
        return {};
    return swingBetween(across(axis, from), across(axis, to), axis);
}

Vec3 findHinge(const TwoBoneIk& limb, const Vec3& upper, const Vec3& lower, const Matrix* world) noexcept {
    const Vec3 normal = cross(unitOr(upper, {}), unitOr(lower, {}));
    const Vec3 towardsPole = limb.pole ? *limb.pole - jointOf(world[limb.root]) : Vec3{};
    const Vec3 ofPose = across(upper, inner(normal, normal) > 1e-8F ? normal : cross(towardsPole, upper));
    const Matrix& middle = world[limb.middle];
    return limb.hinge ? unitOr(directionInWorld(middle, *limb.hinge) * handednessOf(middle), ofPose) : ofPose;
}

} // namespace

IkStatus solve(const Skeleton& skeleton, const TwoBoneIk& limb, Transform* local, Matrix* world) noexcept {
    if (limb.end >= skeleton.boneCount() || !skeleton.isBelow(limb.end, limb.middle) ||
        !skeleton.isBelow(limb.middle, limb.root) || !isFinite(limb.target) || !isFinite(limb.pole.value_or(Vec3{})) ||
        !isFinite(limb.hinge.value_or(Vec3{})) || !std::isfinite(limb.weight))
        return IkStatus::Invalid;
    const Vec3 root = jointOf(world[limb.root]);
    const Vec3 upper = jointOf(world[limb.middle]) - root;
    const Vec3 lower = jointOf(world[limb.end]) - jointOf(world[limb.middle]);
    const Vec3 hinge = findHinge(limb, upper, lower, world);
    const Vec3 toTarget = limb.target - root;
    const float fullLength = length(upper) + length(lower);
    if (!(fullLength > 0))
        return IkStatus::OutOfReach;

    LimbTurns turns = solveLimb({upper, lower, hinge}, toTarget, limb.reach, fullLength);
    if (limb.pole) {
        const Vec3 facing = cross(toTarget, rotated(turns.swing, hinge));
        turns.swing = product(twistBetween(toTarget, facing, *limb.pole - root), turns.swing);
    }
    turnBone(skeleton, limb.middle, turns.bend, limb.weight, local, world);
    turnBone(skeleton, limb.root, turns.swing, limb.weight, local, world);
    skeleton.localToWorld(local, world);

    constexpr float nearEnough = 1e-3F;
    const float missed = std::abs(length(upper + rotated(turns.bend, lower)) - length(toTarget));
    return missed <= nearEnough * fullLength ? IkStatus::Reached : IkStatus::OutOfReach;
}

IkStatus solve(const Skeleton& skeleton, const AimIk& aim, Transform* local, Matrix* world) noexcept {
    if (aim.bone >= skeleton.boneCount() || !isFinite(aim.target) || !isFinite(aim.forward) || !isFinite(aim.up) ||
        !isFinite(aim.upright.value_or(Vec3{})) || !std::isfinite(aim.weight) || !(aim.maxRadians >= 0))
        return IkStatus::Invalid;
    const Vec3 toTarget = unitOr(aim.target - jointOf(world[aim.bone]), {});
    const Vec3 forward = unitOr(directionInWorld(world[aim.bone], aim.forward), {});
    const Vec3 up = directionInWorld(world[aim.bone], aim.up);
    if (length(toTarget) * length(forward) == 0)
        return IkStatus::OutOfReach;

    Quat turn = swingBetween(forward, toTarget, up);
    if (aim.upright)
        turn = product(twistBetween(toTarget, rotated(turn, up), *aim.upright), turn);
    const float radians = length(turnOf(turn));
    const bool isAllowed = radians <= aim.maxRadians + 1e-6F;
    const float share = std::min(aim.weight, 1.0F) * (isAllowed ? 1 : aim.maxRadians / radians);
    turnBone(skeleton, aim.bone, turn, share, local, world);
    skeleton.localToWorld(local, world);
    return isAllowed ? IkStatus::Reached : IkStatus::OutOfReach;
}

} // namespace posepress::runtime
