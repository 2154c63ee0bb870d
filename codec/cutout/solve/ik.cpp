#include "codec/cutout/solve/posed_rig.h"

namespace posepress::cutout {
namespace {

using Ik = IkConstraint;

/// Scales that are closer count as the same. With more than a float's rounding, a limb would twitch whenever one passes
/// the other.
constexpr double evenScaleMargin = 2e-7;
constexpr double shortestReachPx = 1e-4;

Affine turnedInPlace(Affine world, double radians) {
    world.linear() = turnBy(radians) * world.linear();
    return world;
}

double turnTowards(const Affine& world, const Point& target) {
    return wrapped(angleOf(target - world.translation()) - angleOf(world.linear().col(0)));
}

double reachInWorld(std::size_t upper, std::size_t lower, const Point& target, const Constraint::Values& values,
                    PosedRig& rig) {
    const Point base = rig.world(upper).translation();
    const Point toJoint = rig.world(lower).translation() - base;
    const double first = toJoint.norm();
    const double second = rig.world(lower).linear().col(0).norm() * rig.armature().bones[lower].tipPx;
    const double distance = (target - base).norm();
    const double cosine =
        (first * first + distance * distance - second * second) / std::max(2 * first * distance, 1e-12);
    const double side = values[Ik::Bend] * signOf(rig.parentWorld(upper).linear().determinant());
    const double turn =
        wrapped(angleOf(target - base) - side * std::acos(std::clamp(cosine, -1.0, 1.0)) - angleOf(toJoint));

    const double mix = values[Ik::Mix];
    Affine end = rig.world(lower);
    end.translation() = base + turnBy(turn * mix) * toJoint;
    rig.setWorld(upper, turnedInPlace(rig.world(upper), turn * mix));
    rig.setWorld(lower, turnedInPlace(end, (turn + wrapped(turnTowards(end, target) - turn)) * mix));
    return first + second - distance;
}

void aimInParent(std::size_t bone, const Point& target, const Constraint::Values& values, bool scalesEvenly,
                 PosedRig& rig) {
    const Axes inherited = rig.inheritedAxes(bone);
    if (!(std::abs(inherited.determinant()) > 1e-10))
        return;
    LocalPose local = rig.local(bone);
    const Point inWorld = target - rig.world(bone).translation();
    const Point way = inherited.inverse() * inWorld;
    const double mix = values[Ik::Mix];
    local.rotation += wrapped(angleOf(way * signOf(local.scaleX)) - local.shearX - local.rotation) * mix;

    const double distance = (keepsOwnScale(local.inherit) ? inWorld : way).norm();
    const double reach = rig.armature().bones[bone].tipPx * std::abs(local.scaleX);
    if (reach > shortestReachPx && values[distance < reach ? Ik::Compresses : Ik::Stretches] != 0) {
        const double factor = std::lerp(1.0, distance / reach, mix);
        local.scaleX *= factor;
        local.scaleY *= scalesEvenly ? factor : 1;
    }
    rig.setLocal(bone, local);
}

/// Within `softness` of the full reach the tip lags behind the target, along a parabola that ends at the full reach.
double softened(double distance, double reach, double softness) {
    const double excess = distance - (reach - softness);
    if (!(softness > 0 && excess > 0))
        return distance;
    const double lack = 1 - std::min(1.0, excess / (2 * softness));
    return reach - softness * lack * lack;
}

/// The cosine of the angle at the joint that brings the tip closest to `distance`. The upper bone's scales draw the
/// tip's circle out to an ellipse.
double cosineAtJoint(double first, double second, const Point& scales, double distance) {
    const double xx = scales.x() * scales.x(), yy = scales.y() * scales.y();
    const double a = (xx - yy) * second * second;
    const double b = 2 * xx * first * second;
    const double c = xx * first * first + yy * second * second - distance * distance;
    const auto miss = [=](double cosine) { return std::abs((a * cosine + b) * cosine + c); };
    if (const double discriminant = b * b - 4 * a * c; discriminant >= 0 && b > 0) {
        if (const double root = -2 * c / (b + std::sqrt(discriminant)); std::abs(root) <= 1)
            return root;
    }
    const double turningPoint = a != 0 ? std::clamp(-b / (2 * a), -1.0, 1.0) : 1;
    return std::min({1.0, -1.0, turningPoint}, [&](double first, double second) { return miss(first) < miss(second); });
}

double reachInParent(std::size_t upperBone, std::size_t lowerBone, const Point& target,
                     const Constraint::Values& values, PosedRig& rig) {
    const Axes inherited = rig.inheritedAxes(upperBone);
    if (!(std::abs(inherited.determinant()) > 1e-10))
        return 0;
    LocalPose upper = rig.local(upperBone), lower = rig.local(lowerBone);
    const Point way = inherited.inverse() * (target - rig.world(upperBone).translation());
    const double scale = std::abs(upper.scaleX);
    const bool isEven = std::abs(scale - std::abs(upper.scaleY)) <= evenScaleMargin;
    if (!isEven || values[Ik::Stretches] != 0)
        lower.position.y() = 0;
    const double first = lower.position.norm();
    const double second = rig.armature().bones[lowerBone].tipPx * std::abs(lower.scaleX);
    const double reach = (first + second) * scale;
    const double softness = values[Ik::SoftnessPx] * scale * (std::abs(lower.scaleX) + 1) / 2;
    const double distance = softened(way.norm(), reach, softness);

    const Point scales(upper.scaleX, isEven ? signOf(upper.scaleY) * scale : upper.scaleY);
    const double bend =
        std::acos(cosineAtJoint(first, second, scales, distance)) * values[Ik::Bend] * signOf(scales.prod());
    const double heading = angleOf(lower.position) + bend;
    const Point tip = scales.cwiseProduct(lower.position + turnBy(heading).col(0) * second);

    const double mix = values[Ik::Mix];
    upper.rotation += wrapped(angleOf(way) - angleOf(tip) - upper.rotation) * mix;
    upper.shearX = upper.shearY = 0;
    lower.rotation += wrapped(heading + (lower.scaleX < 0 ? halfTurn : 0) - lower.shearX - lower.rotation) * mix;
    if (isEven && values[Ik::Stretches] != 0 && distance > reach && reach > shortestReachPx)
        upper.scaleX *= std::lerp(1.0, distance / reach, mix);
    rig.setLocal(upperBone, upper);
    rig.setLocal(lowerBone, lower);
    return reach + std::max(softness, 0.0) - way.norm();
}

} // namespace

double applyIk(const Constraint& constraint, const Constraint::Values& values, PosedRig& rig) {
    const auto& ik = std::get<Ik>(constraint.kind);
    const Point target = rig.world(ik.target).translation();
    const std::size_t first = constraint.bones.front();
    if (values[Ik::Mix] == 0)
        return 0;
    if (constraint.bones.size() > 1)
        return (ik.isInWorld ? reachInWorld : reachInParent)(first, constraint.bones[1], target, values, rig);
    if (ik.isInWorld)
        rig.setWorld(first, turnedInPlace(rig.world(first), turnTowards(rig.world(first), target) * values[Ik::Mix]));
    else
        aimInParent(first, target, values, ik.scalesEvenly, rig);
    return 0;
}

} // namespace posepress::cutout
