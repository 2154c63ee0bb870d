// The ways of inheriting that kernel/cutout_matrices.h leaves to plain code.
#include "cutout_hierarchy.h"

namespace posepress::runtime::format::cutout {
namespace {

struct Vec2 {
    float x, y;
};

/// `vector` turned by the angle of the unit vector `turn`.
Vec2 turned(Vec2 turn, Vec2 vector) noexcept {
    return {turn.x * vector.x - turn.y * vector.y, turn.y * vector.x + turn.x * vector.y};
}

Vec2 transformed(const float* columns, Vec2 vector) noexcept {
    return {columns[0] * vector.x + columns[2] * vector.y, columns[1] * vector.x + columns[3] * vector.y};
}

struct Axes {
    Vec2 x, y, heading;
};

/// Under a mirrored parent a bone turns the other way, but its skew does not.
Axes mirrored(const Axes& local, bool inheritsReflection) noexcept {
    const Vec2 back{local.heading.x, -local.heading.y};
    const Vec2 y = turned(back, turned(back, local.y));
    return {{local.x.x, -local.x.y}, inheritsReflection ? Vec2{-y.x, -y.y} : y, back};
}

Axes turned(Vec2 turn, const Axes& axes) noexcept {
    return {turned(turn, axes.x), turned(turn, axes.y), turned(turn, axes.heading)};
}

} // namespace

void placeIrregularAxes(const Joint& joint, const float* scalesX, BoneAxes* bones) noexcept {
    BoneAxes& own = bones[joint.bone];
    const float* parent = bones[joint.parent].axes;
    const Vec2 parentHeading{bones[joint.parent].turn[0], bones[joint.parent].turn[1]};
    Axes axes{{own.axes[0], own.axes[2]}, {own.axes[1], own.axes[3]}, {own.turn[0], own.turn[2]}};
    if ((joint.flags & InheritsScale) != 0) {
        if ((joint.flags & InheritsRotation) == 0) {
            const float sign = scalesX[joint.parent] < 0 ? -1.0F : 1.0F;
            axes = turned({parentHeading.x * sign, -parentHeading.y * sign}, axes);
        }
        const Vec2 heading = transformed(parent, axes.heading);
        const float length = std::sqrt(heading.x * heading.x + heading.y * heading.y);
        axes = {transformed(parent, axes.x), transformed(parent, axes.y),
                length > 1e-18F ? Vec2{heading.x / length, heading.y / length} : axes.heading};
    } else {
        if (parent[0] * parent[3] < parent[1] * parent[2])
            axes = mirrored(axes, (joint.flags & InheritsReflection) != 0);
        axes = turned(parentHeading, axes);
    }
    own = {{axes.x.x, axes.x.y, axes.y.x, axes.y.y}, {axes.heading.x, axes.heading.y, -axes.heading.y, axes.heading.x}};
}

} // namespace posepress::runtime::format::cutout
