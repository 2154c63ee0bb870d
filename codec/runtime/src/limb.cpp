#include "limb.h"

#include <algorithm>

namespace posepress::runtime::format::motion {
namespace {

/// Near full extension a joint must swing far to change the limb's length at all, which is what makes it pop.
Quat bendSoftly(Limb& limb, const Vec3& toTarget, float fullLength) noexcept {
    // The leverage, in limb lengths, below which a joint is left mostly alone.
    constexpr float dampedLeverage = 0.02F;
    constexpr int steps = 2;
    const float damping = dampedLeverage * fullLength;
    Quat bend;
    for (int step = 0; step < steps; ++step) {
        const float leverage = limb.leverage();
        const float angle = limb.lengthWanting(toTarget) * leverage / (leverage * leverage + damping * damping);
        const Quat further = smallRotationOf(limb.hinge * angle);
        limb.lower = rotated(further, limb.lower);
        bend = product(further, bend);
    }
    return bend;
}

/// The law of cosines, in the plane of the hinge. In double precision, since a cosine near one says little of its
/// angle.
Quat bendExactly(Limb& limb, const Vec3& toTarget) noexcept {
    const double alongHinge = double{inner(limb.upper, limb.hinge)} * inner(limb.lower, limb.hinge);
    const double cosine = inner(limb.upper, limb.lower) - alongHinge;
    const double sine = inner(limb.hinge, cross(limb.upper, limb.lower));
    const double size = std::sqrt(cosine * cosine + sine * sine);
    if (!(size > 0))
        return {};
    const double wanted =
        (double{inner(toTarget, toTarget)} - inner(limb.upper, limb.upper) - inner(limb.lower, limb.lower)) / 2 -
        alongHinge;
    const auto turnOfCosine = [&limb](double ofAngle, double side) {
        const double clamped = std::clamp(ofAngle, -1.0, 1.0);
        const Vec3 axis = limb.hinge * static_cast<float>(std::copysign(std::sqrt((1 - clamped) / 2), side));
        return Quat{axis.x, axis.y, axis.z, static_cast<float>(std::sqrt((1 + clamped) / 2))};
    };
    const Quat bend = product(turnOfCosine(wanted / size, 1), inverse(turnOfCosine(cosine / size, sine)));
    limb.lower = rotated(bend, limb.lower);
    return bend;
}

} // namespace

Vec3 across(const Vec3& v, const Vec3& hint) noexcept {
    const Vec3 along = unitOr(v, {1, 0, 0});
    const Vec3 side = cross(along, unitOr(hint, {}));
    const Vec3 anySide = cross(along, std::abs(along.x) < 0.5F ? Vec3{1, 0, 0} : Vec3{0, 1, 0});
    return unitOr(cross(inner(side, side) > 1e-10F ? side : anySide, along), {});
}

Quat swingBetween(const Vec3& from, const Vec3& to, const Vec3& axis) noexcept {
    if (inner(from, to) >= -0.99F * length(from) * length(to))
        return rotationBetween(from, to);
    const Vec3 pivot = across(from, axis);
    return product(rotationBetween(from * -1, to), {pivot.x, pivot.y, pivot.z, 0});
}

LimbTurns solveLimb(Limb limb, const Vec3& toTarget, Reach reach, float fullLength) noexcept {
    const Quat bend = reach == Reach::Soft ? bendSoftly(limb, toTarget, fullLength) : bendExactly(limb, toTarget);
    return {bend, swingBetween(limb.upper + limb.lower, toTarget, limb.hinge)};
}

} // namespace posepress::runtime::format::motion
