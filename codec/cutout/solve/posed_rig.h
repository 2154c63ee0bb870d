#pragma once

#include "codec/cutout/armature.h"

#include <Eigen/Geometry>

#include <numbers>

/// A rig as its editor poses it, constraints and all, in doubles. Baking follows this, and errors are measured from it.
namespace posepress::cutout {

using Point = Eigen::Vector2d;
/// Its columns are the x and y axes.
using Axes = Eigen::Matrix2d;
using Affine = Eigen::AffineCompact2d;

inline constexpr double halfTurn = std::numbers::pi;

[[nodiscard]] inline double angleOf(const Point& direction) {
    return std::atan2(direction.y(), direction.x());
}
[[nodiscard]] inline Axes turnBy(double radians) {
    return Eigen::Rotation2Dd(radians).toRotationMatrix();
}
/// The same direction, within half a turn of 0.
[[nodiscard]] inline double wrapped(double radians) {
    return std::remainder(radians, 2 * halfTurn);
}
/// 1 for 0.
[[nodiscard]] inline double signOf(double value) {
    return value < 0 ? -1 : 1;
}

[[nodiscard]] inline bool keepsOwnScale(Inherit inherit) {
    return inherit == Inherit::NoScale || inherit == Inherit::NoScaleOrReflection;
}

/// A bone in its parent.
struct LocalPose {
    Point position = Point::Zero();
    double rotation = 0, scaleX = 1, scaleY = 1, shearX = 0, shearY = 0;
    Inherit inherit = Inherit::ByFlags;

    /// A scale of 0 is kept just above it, so that the axis still has a direction.
    [[nodiscard]] Axes axes() const;
    /// Keeps the sign of the scale of x, and the shear of x.
    void setAxes(const Axes& axes);
};

class PosedRig {
public:
    explicit PosedRig(const Armature& armature);

    /// The animation's motion must be all in its curves. One without any gives the rest pose.
    void pose(const Animation& animation, Instant instant);

    [[nodiscard]] const Armature& armature() const { return *armature_; }
    [[nodiscard]] const LocalPose& local(std::size_t bone) const { return locals_[bone]; }
    [[nodiscard]] const Affine& world(std::size_t bone) const { return worlds_[bone]; }
    /// As the runtime has them.
    [[nodiscard]] std::vector<Matrix2> matrices() const;
    /// The identity for a bone without a parent.
    [[nodiscard]] Affine parentWorld(std::size_t bone) const;
    /// What a direction in the bone's parent goes through, as the bone inherits.
    [[nodiscard]] Axes inheritedAxes(std::size_t bone) const;
    /// Whether a constraint has ever placed the bone in the world, and not in its parent.
    [[nodiscard]] bool wasPlacedInWorld(std::size_t bone) const { return werePlacedInWorld_[bone]; }

    /// For each constraint, how far its target is from pulling its two bones straight. 0 for other kinds.
    [[nodiscard]] const std::vector<double>& slacksPx() const { return slacksPx_; }

    /// For constraints. What hangs from the bone follows once the constraint is done.
    void setLocal(std::size_t bone, const LocalPose& local);
    void setWorld(std::size_t bone, const Affine& world);

private:
    enum class Change : std::uint8_t { None, Local, World };

    [[nodiscard]] Axes axesByFlags(std::size_t bone, std::size_t parent) const;
    /// What a bone that inherits no scale has in place of its parent's axes.
    [[nodiscard]] Axes unscaledAxes(std::size_t bone) const;
    void findWorld(std::size_t bone);
    void findLocal(std::size_t bone);
    void spreadChanges();
    void applyPath(const Constraint& constraint, const Constraint::Values& values, const Animation& animation,
                   Instant instant);

    const Armature* armature_;
    /// For each constraint, and for each bone.
    std::vector<bool> areWorking_, werePlacedInWorld_;
    /// By display, in the skins that are worn.
    std::map<std::uint16_t, std::size_t> splines_;
    std::vector<LocalPose> locals_;
    std::vector<Affine> worlds_;
    std::vector<Change> changes_;
    std::vector<double> slacksPx_;
};

/// Gives the slack.
[[nodiscard]] double applyIk(const Constraint& constraint, const Constraint::Values& values, PosedRig& rig);
void applyTransform(const Constraint& constraint, const Constraint::Values& values, PosedRig& rig);
/// `points` are the spline's, in the world.
void followPath(const Constraint& constraint, const Constraint::Values& values, const Spline& spline,
                std::span<const Point> points, PosedRig& rig);

} // namespace posepress::cutout
