#include "codec/io/scene/readers.h"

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

} // namespace

double guessUnit(std::span<const SceneNode> skeleton) {
    struct Candidate {
        double belowUnits;
        double metres;
    };
    // From toe to fingertip a person measures about 2.4 m. Centimetres, the usual unit, get the widest margins.
    // 0.056444 m is the unit of the CMU motion capture library and the many files derived from it.
    constexpr std::array<Candidate, 5> candidates{{{8, 1}, {30, 0.1}, {62, 0.056444}, {125, 0.0254}, {800, 0.01}}};
    constexpr double millimetre = 0.001;

    const double size = longestPath(skeleton);
    const auto fit = std::ranges::find_if(candidates, [&](const Candidate& unit) { return size < unit.belowUnits; });
    return fit == candidates.end() ? millimetre : fit->metres;
}

} // namespace posepress
