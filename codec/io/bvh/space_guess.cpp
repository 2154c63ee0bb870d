#include "codec/io/bvh/space_guess.h"

#include "codec/clip/geometry.h"
#include "codec/clip/source_player.h"
#include "codec/core/text.h"

#include <algorithm>
#include <cmath>

namespace posepress {
namespace {

double length(const Vec3& v) {
    return std::hypot(v.x, v.y, v.z);
}

/// The longest way along bones from one end to another. Unlike height, it does not depend on the pose or the up axis.
double longestPath(std::span<const SceneNode> skeleton) {
    std::vector<double> depthBelow;
    for (const SceneNode& node : skeleton)
        depthBelow.push_back(length(node.tip.value_or(Vec3{})));

    double longest = 0;
    for (std::size_t i = skeleton.size(); i-- > 0;) {
        longest = std::max(longest, depthBelow[i]);
        if (skeleton[i].parent == noParent)
            continue;
        double& parentDepth = depthBelow[static_cast<std::size_t>(skeleton[i].parent)];
        const double depth = depthBelow[i] + length(skeleton[i].rest.translation);
        longest = std::max(longest, parentDepth + depth);
        parentDepth = std::max(parentDepth, depth);
    }
    return longest;
}

/// A chain of bones, such as an arm or a tail, can point anywhere. A head and two legs make three ends.
bool isFigure(std::span<const SceneNode> skeleton) {
    std::vector<bool> isEnd(skeleton.size(), true);
    for (const SceneNode& node : skeleton) {
        if (node.parent != noParent)
            isEnd[static_cast<std::size_t>(node.parent)] = false;
    }
    return std::ranges::count(isEnd, true) >= 3;
}

bool isNamedAsFoot(const std::string& name) {
    const std::string lower = lowerCase(name);
    return std::ranges::any_of(std::array{"foot", "ankle", "toe", "paw", "hoof"},
                               [&](const char* word) { return lower.find(word) != std::string::npos; });
}

/// Where a figure is in one pose, in the file's space.
struct Stance {
    Eigen::AlignedBox3d bounds;
    Eigen::Vector3d middle = Eigen::Vector3d::Zero();
    /// From -1 for a figure that rises along Y to 1 for one that rises along Z.
    double leanToZ = 0;
};

Stance stanceOf(const Rig& rig, const std::vector<bool>& isFoot, std::span<const Transform> pose) {
    std::vector<Affine> world(pose.size());
    toWorld(rig, pose, world);
    Stance stance;
    Eigen::AlignedBox3d feet;
    for (std::size_t bone = 0; bone < pose.size(); ++bone) {
        const Eigen::Vector3d joint = world[bone].translation();
        // A root that stays at the origin is not part of the body, and would pass for a foot on the floor.
        if (rig.bones[bone].parent == noParent)
            continue;
        stance.bounds.extend(joint);
        stance.bounds.extend(world[bone] * toEigen(rig.bones[bone].tip.value_or(Vec3{})));
        if (isFoot[bone])
            feet.extend(joint);
    }
    stance.middle = stance.bounds.center();
    const Eigen::Vector3d rise = feet.isEmpty() ? stance.bounds.sizes().eval() : (stance.middle - feet.center()).eval();
    if (const double longest = rise.tail<2>().cwiseAbs().maxCoeff(); longest > 0)
        stance.leanToZ = (std::max(rise.z(), 0.0) - std::max(rise.y(), 0.0)) / longest;
    return stance;
}

/// How well zero on an axis serves as the floor: 1 if the figure touches it, less above it, and 0 through it.
double floorFit(const Stance& stance, int axis, double sizeUnits) {
    const double gap = stance.bounds.min()[axis] / sizeUnits;
    // A flat figure around the origin lies in that plane, and not on it.
    return gap < -0.04 || stance.middle[axis] < 0.01 * sizeUnits ? 0 : gap < 0.06 ? 1 : 0.5;
}

/// No sign is enough alone: a swimmer or a dog is long in Z, and a capture in place may have no floor.
double signsOfZUp(const Scene& scene, double sizeUnits) {
    Rig rig;
    std::vector<Transform> pose;
    std::vector<bool> isFoot;
    for (const SceneNode& node : scene.nodes) {
        rig.bones.push_back({{}, node.parent, node.rest, node.tip});
        pose.push_back(node.rest);
        isFoot.push_back(isNamedAsFoot(node.name));
    }
    const SourceClip still;
    const SourceClip& clip = scene.clips.empty() ? still : scene.clips.front();
    const PosePlayer play = playerOf(rig, clip);

    constexpr int sampleCount = 24;
    double signs = 0.75 * stanceOf(rig, isFoot, pose).leanToZ;
    Eigen::AlignedBox3d path;
    for (int sample = 0; sample < sampleCount; ++sample) {
        play(clip.durationSeconds * sample / (sampleCount - 1), pose, {});
        const Stance stance = stanceOf(rig, isFoot, pose);
        path.extend(stance.middle);
        const double floorSign = floorFit(stance, 2, sizeUnits) - floorFit(stance, 1, sizeUnits);
        signs += (stance.leanToZ + 2 * floorSign) / sampleCount + (sample == 0 ? 0.5 * stance.leanToZ : 0);
    }
    // Figures travel along the ground.
    return signs + std::clamp((path.sizes().y() - path.sizes().z()) / sizeUnits, -1.0, 1.0);
}

} // namespace

SpaceClues findSpaceClues(const Scene& scene) {
    const double sizeUnits = longestPath(scene.nodes);
    return {sizeUnits, sizeUnits > 0 && isFigure(scene.nodes) ? signsOfZUp(scene, sizeUnits) : 0};
}

UpAxis guessUpAxis(double signsOfZUp) {
    return signsOfZUp > 0.8 ? UpAxis::Z : UpAxis::Y;
}

double guessUnit(double sizeUnits) {
    struct Candidate {
        double belowUnits;
        double metres;
    };
    // From toe to fingertip a person measures about 2.4 m. Centimetres, the usual unit, get the widest margins.
    // 0.056444 m is the unit of the CMU motion capture library and the many files derived from it.
    constexpr std::array<Candidate, 5> candidates{{{8, 1}, {30, 0.1}, {62, 0.056444}, {125, 0.0254}, {800, 0.01}}};
    constexpr double millimetre = 0.001;

    const auto fit =
        std::ranges::find_if(candidates, [&](const Candidate& unit) { return sizeUnits < unit.belowUnits; });
    return fit == candidates.end() ? millimetre : fit->metres;
}

std::vector<double> guessUnits(std::span<const double> sizesUnits) {
    // Less than from inches to centimetres, and more than from a child to an adult.
    constexpr double widestStep = 2.2;
    std::vector<double> sorted(sizesUnits.begin(), sizesUnits.end());
    std::ranges::sort(sorted);
    std::vector<double> units(sorted.size());
    for (std::size_t first = 0, end = 1; first < sorted.size(); first = end++) {
        while (end < sorted.size() && sorted[end] <= widestStep * sorted[end - 1])
            ++end;
        const double unit = guessUnit((sorted[(first + end - 1) / 2] + sorted[(first + end) / 2]) / 2);
        for (std::size_t file = 0; file < units.size(); ++file) {
            if (sizesUnits[file] >= sorted[first])
                units[file] = unit;
        }
    }
    return units;
}

} // namespace posepress
