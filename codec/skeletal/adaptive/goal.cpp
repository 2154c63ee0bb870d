#include "codec/skeletal/adaptive/goal.h"

#include "codec/clip/track_samples.h"

namespace posepress::adaptive {
namespace {

/// No bone can move its own joint back into place, so a bone's ancestors are held as tightly as it is.
void tightenAncestors(const Rig& rig, std::span<double> toleranceMetres) {
    for (std::size_t bone = rig.bones.size(); bone-- > 0;) {
        if (const int parent = rig.bones[bone].parent; parent != noParent) {
            double& above = toleranceMetres[static_cast<std::size_t>(parent)];
            above = std::min(above, toleranceMetres[bone]);
        }
    }
}

/// Morph targets and bones move the same vertices, so they share those vertices' tolerance.
void shareWithMorphs(const Rig& rig, const Clip& clip, const Body& body, Goal& goal) {
    constexpr double morphShare = 0.4;
    const std::size_t boneCount = rig.bones.size();
    const std::vector<double> whole = goal.toleranceMetres;
    const auto forEachShare = [&](std::size_t morph, const auto& visit) {
        const std::vector<MorphOffset>& offsets = body.mesh().morphOffsets[morph];
        double longest = 1e-30;
        for (const MorphOffset& offset : offsets)
            longest = std::max(longest, toEigen(offset.position).norm());
        for (const MorphOffset& offset : offsets)
            visit(offset.vertex, toEigen(offset.position).norm() / longest);
    };
    std::vector<double> overlaps(rig.morphs.empty() ? 0 : body.mesh().vertices.size());
    for (std::size_t morph = 0; morph < rig.morphs.size(); ++morph) {
        if (const TrackRange range = rangeOf(samplesOf(clip, {Channel::Weight, morph})); range.min == range.max)
            continue;
        forEachShare(morph, [&](std::size_t vertex, double share) { overlaps[vertex] += share; });
        for (const std::size_t owner : body.morphs()[morph].owners)
            goal.toleranceMetres[owner] = whole[owner] * std::sqrt(1 - morphShare);
    }
    for (std::size_t morph = 0; morph < rig.morphs.size(); ++morph) {
        double overlap = 0;
        forEachShare(morph, [&](std::size_t vertex, double share) {
            overlap = std::max(overlap, share * std::max(1.0, overlaps[vertex]));
        });
        // The errors of several targets seldom all point one way.
        if (overlap > 0)
            goal.toleranceMetres[boneCount + morph] *= morphShare / std::pow(overlap, 0.75);
    }
}

} // namespace

Goal shellGoal(const Rig& rig, std::span<const Shell> shells, std::span<const double> limitsMm) {
    Goal goal;
    for (const double limitMm : limitsMm)
        goal.toleranceMetres.push_back(limitMm / 1000);
    tightenAncestors(rig, goal.toleranceMetres);
    for (const Shell& shell : shells)
        goal.points.push_back({{shell.x(), 0, 0}, {0, shell.y(), 0}, {0, 0, shell.z()}});
    for (const MorphTarget& morph : rig.morphs)
        goal.morphReachesMetres.push_back(morph.reachMetres);
    goal.isExact.resize(limitsMm.size());
    goal.isKeyed.resize(allTracks(rig).size());
    return goal;
}

Goal seenGoal(const Rig& rig, const Clip& clip, std::span<const Shell> shells, const Body& body,
              std::span<const double> limitsMm) {
    Goal goal = shellGoal(rig, shells, limitsMm);
    goal.holdsBetweenFrames = true;
    for (std::size_t bone = 0; bone < rig.bones.size(); ++bone) {
        const Outline& outline = body.parts()[bone].outline;
        std::erase_if(goal.points[bone], [&](const Eigen::Vector3d& point) { return outline.holds(point); });
        goal.points[bone].insert(goal.points[bone].end(), outline.points().begin(), outline.points().end());
    }
    std::ranges::transform(body.morphs(), goal.morphReachesMetres.begin(), &Body::Morph::reachMetres);

    // A vertex is held to the tolerance of the bone that weighs most on it, and so are the other bones that move it.
    std::ranges::transform(limitsMm, goal.toleranceMetres.begin(), [](double limitMm) { return limitMm / 1000; });
    shareWithMorphs(rig, clip, body, goal);
    const std::vector<double> own = goal.toleranceMetres;
    for (const SkinPatch& patch : body.patches()) {
        for (const std::uint16_t joint : patch.joints()) {
            double& tolerance = goal.toleranceMetres[body.mesh().joints[joint].bone];
            tolerance = std::min(tolerance, own[patch.owner()]);
        }
    }
    tightenAncestors(rig, goal.toleranceMetres);
    return goal;
}

} // namespace posepress::adaptive
