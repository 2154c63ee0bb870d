#include "codec/cutout/solve/posed_rig.h"

#include <algorithm>

namespace posepress::cutout {
namespace {

using Transform = TransformConstraint;

double openingOf(const Axes& axes) {
    return angleOf(axes.col(1)) - angleOf(axes.col(0));
}

Affine followedInWorld(Affine bone, const Affine& target, const Transform& own, const Constraint::Values& mixes) {
    // Offsets turn the other way under a mirrored target.
    const double side = signOf(target.linear().determinant());
    Axes axes = bone.linear();
    const double turn = angleOf(target.linear().col(0)) + side * own.rotation;
    axes = turnBy(wrapped(own.isRelative ? turn : turn - angleOf(axes.col(0))) * mixes[Transform::MixRotation]) * axes;

    const Point place = target * Point(own.x, own.y);
    const Point move = own.isRelative ? place : Point(place - bone.translation());
    bone.translation() += move.cwiseProduct(Point(mixes[Transform::MixX], mixes[Transform::MixY]));

    for (const int axis : {0, 1}) {
        const double wanted = target.linear().col(axis).norm() + (axis == 0 ? own.scaleX : own.scaleY);
        const double length = own.isRelative ? 1 : axes.col(axis).norm();
        if (length > 1e-5)
            axes.col(axis) *=
                std::lerp(length, wanted, mixes[axis == 0 ? Transform::MixScaleX : Transform::MixScaleY]) / length;
    }

    const double opening = openingOf(target.linear()) - (own.isRelative ? halfTurn / 2 * side : openingOf(axes));
    axes.col(1) = turnBy((wrapped(opening) + side * own.shear) * mixes[Transform::MixShear]) * axes.col(1);
    bone.linear() = axes;
    return bone;
}

LocalPose followedInParent(LocalPose bone, const LocalPose& target, const Transform& own,
                           const Constraint::Values& mixes) {
    const auto turn = [&](double& angle, double wanted, Transform::Channel mix) {
        angle += (own.isRelative ? wanted : wrapped(wanted - angle)) * mixes[mix];
    };
    const auto move = [&](double& place, double wanted, Transform::Channel mix) {
        place += (own.isRelative ? wanted : wanted - place) * mixes[mix];
    };
    const auto scale = [&](double& size, double wanted, Transform::Channel mix) {
        size = std::lerp(size, own.isRelative ? size * wanted : wanted, mixes[mix]);
    };
    turn(bone.rotation, target.rotation + own.rotation, Transform::MixRotation);
    move(bone.position.x(), target.position.x() + own.x, Transform::MixX);
    move(bone.position.y(), target.position.y() + own.y, Transform::MixY);
    scale(bone.scaleX, target.scaleX + own.scaleX, Transform::MixScaleX);
    scale(bone.scaleY, target.scaleY + own.scaleY, Transform::MixScaleY);
    turn(bone.shearY, target.shearY + own.shear, Transform::MixShear);
    return bone;
}

} // namespace

void applyTransform(const Constraint& constraint, const Constraint::Values& values, PosedRig& rig) {
    if (std::ranges::all_of(values, [](double mix) { return mix == 0; }))
        return;
    const auto& own = std::get<Transform>(constraint.kind);
    for (const std::size_t bone : constraint.bones) {
        if (own.isLocal)
            rig.setLocal(bone, followedInParent(rig.local(bone), rig.local(own.target), own, values));
        else
            rig.setWorld(bone, followedInWorld(rig.world(bone), rig.world(own.target), own, values));
    }
}

} // namespace posepress::cutout
