#pragma once

#include <posepress/format/motion_math.h>
#include <posepress/ik.h>

/// The two-bone solver behind TwoBoneIk and the feet of motion databases, whose bits must never change.
namespace posepress::runtime::format::motion {

/// Two bones in the world, and the axis about which the second turns.
struct Limb {
    Vec3 upper;
    Vec3 lower;
    Vec3 hinge;

    /// How much longer the limb gets for one radian at the hinge.
    float leverage() const noexcept { return inner(unitOr(upper + lower, {}), cross(hinge, lower)); }
    float lengthWanting(const Vec3& toTarget) const noexcept { return length(toTarget) - length(upper + lower); }
};

/// In the world: the lower bone bends about the middle joint, and then the whole limb swings about the root.
struct LimbTurns {
    Quat bend;
    Quat swing;
};

/// It bends about the hinge alone, so that the limb keeps its plane. A soft reach is damped by `fullLength`.
LimbTurns solveLimb(Limb limb, const Vec3& toTarget, Reach reach, float fullLength) noexcept;

/// rotationBetween, which turns about `axis` if the directions are opposite.
Quat swingBetween(const Vec3& from, const Vec3& to, const Vec3& axis) noexcept;
/// Of unit length, at right angles to `v`, and as near to `hint` as it then can be.
Vec3 across(const Vec3& v, const Vec3& hint) noexcept;

} // namespace posepress::runtime::format::motion
