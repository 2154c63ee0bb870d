#pragma once

#include "skeleton.h"

#include <optional>

/// Inverse kinematics. Each solver takes a local pose with its matrices from Skeleton::localToWorld, turns bones, and
/// brings the matrices up to date. Targets are in the same space as the matrices. Results are exact if the bones above
/// the end are scaled alike on all axes; they may be mirrored.
namespace posepress::runtime {

enum class Reach : std::uint8_t {
    Exact,
    /// For small corrections, such as planting a foot: the joint gives way as it straightens, where it would pop.
    Soft
};

/// A leg or an arm. There may be other bones between its three, which keep their pose.
struct TwoBoneIk {
    std::uint32_t root = 0;
    std::uint32_t middle = 0;
    std::uint32_t end = 0;
    Vec3 target = {};
    /// A point for the middle joint to face. Without one, the limb swings the shortest way.
    std::optional<Vec3> pole = {};
    /// In the middle bone's space, the axis about which a right-handed turn bends it. Without one, the limb bends in
    /// the plane that it has.
    std::optional<Vec3> hinge = {};
    /// From 0 to 1.
    float weight = 1;
    Reach reach = Reach::Exact;
};

/// A head, an eye or a turret.
struct AimIk {
    std::uint32_t bone = 0;
    Vec3 target = {};
    /// In the bone's space.
    Vec3 forward = {0, 0, 1};
    Vec3 up = {0, 1, 0};
    /// The direction that `up` leans towards. Without one, the bone swings the shortest way.
    std::optional<Vec3> upright = {};
    /// From 0 to 1.
    float weight = 1;
    /// The furthest that the bone turns from its pose.
    float maxRadians = 3.1415927F;
};

enum class IkStatus : std::uint8_t {
    /// At full weight, the target is met.
    Reached,
    /// It came as near as it can.
    OutOfReach,
    /// A bone is missing or not below the one before, or a number is not finite. Nothing has changed.
    Invalid
};

IkStatus solve(const Skeleton& skeleton, const TwoBoneIk& limb, Transform* local, Matrix* world) noexcept;
IkStatus solve(const Skeleton& skeleton, const AimIk& aim, Transform* local, Matrix* world) noexcept;

} // namespace posepress::runtime
