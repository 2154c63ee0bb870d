#include "codec/cutout/levers.h"

namespace posepress::cutout {
namespace {

double length(double x, double y) {
    return std::sqrt(x * x + y * y);
}

/// How far a bone and all that it carries reach from its joint.
struct Reach {
    /// When it turns.
    double turning = 0;
    /// When it is stretched along one of its axes.
    double alongX = 0, alongY = 0;
};

std::vector<Reach> reachesOf(const KeyedArmature& rig, std::span<const Outline> outlines, const Matrix2* world) {
    const std::vector<Bone>& bones = rig.armature.bones;
    std::vector<Reach> reaches(bones.size());
    for (std::size_t bone = bones.size(); bone-- > 0;) {
        const Matrix2& matrix = world[bone];
        Reach& reach = reaches[bone];
        for (const auto& [u, v] : outlines[bone].corners()) {
            reach.turning = std::max(reach.turning, length(matrix.a * u + matrix.c * v, matrix.b * u + matrix.d * v));
            reach.alongX = std::max(reach.alongX, std::abs(u) * length(matrix.a, matrix.b));
            reach.alongY = std::max(reach.alongY, std::abs(v) * length(matrix.c, matrix.d));
        }
        if (const std::optional<std::size_t> parent = bones[bone].parent) {
            const double distance = length(matrix.x - world[*parent].x, matrix.y - world[*parent].y);
            const double stretched = distance + (bones[bone].inheritsScale ? reach.turning : 0);
            Reach& above = reaches[*parent];
            above = {std::max(above.turning, distance + reach.turning), std::max(above.alongX, stretched),
                     std::max(above.alongY, stretched)};
        }
    }
    return reaches;
}

} // namespace

double largestScale(const Matrix2& matrix) {
    return std::max(length(matrix.a, matrix.b), length(matrix.c, matrix.d));
}

Levers leastLevers(const KeyedArmature& rig) {
    Levers levers;
    for (const format::Group group : boneGroups)
        levers[group].assign(rig.restValues[group].size(), 1e-3);
    return levers;
}

void raiseLevers(Levers& levers, const KeyedArmature& rig, std::span<const Outline> outlines, const Matrix2* world,
                 const float* scalesX, const float* scalesY) {
    const auto raise = [&](format::Group group, std::size_t channel, std::size_t lane, double lever) {
        double& largest = levers[group][channel * rig.laneCount(group) + lane];
        largest = std::max(largest, lever);
    };
    const auto parentScale = [&](std::size_t bone) {
        const std::optional<std::size_t> parent = rig.armature.bones[bone].parent;
        return parent ? largestScale(world[*parent]) : 1;
    };
    const std::vector<Reach> reaches = reachesOf(rig, outlines, world);
    for (std::size_t bone = 0; bone < reaches.size(); ++bone) {
        raise(format::Angles, 0, bone, reaches[bone].turning);
        raise(format::Angles, 1, bone, reaches[bone].alongY);
        raise(format::Angles, 2, bone, parentScale(bone));
        raise(format::Scales, 0, bone, reaches[bone].alongX / std::max(std::abs(scalesX[bone]), 1e-3F));
        raise(format::Scales, 1, bone, reaches[bone].alongY / std::max(std::abs(scalesY[bone]), 1e-3F));
    }
    for (std::size_t root = 0; root < rig.roots.size(); ++root) {
        const std::size_t bone = rig.roots[root];
        for (const std::size_t axis : {0U, 1U})
            raise(format::Positions, axis, root, rig.armature.bones[bone].inheritsTranslation ? parentScale(bone) : 1);
    }
}

} // namespace posepress::cutout
