#include "codec/clip/process/foot_contacts.h"

#include "codec/clip/baking.h"
#include "codec/clip/process/step_support.h"
#include "codec/clip/root_path.h"

namespace posepress {
namespace {

/// In lengths of the leg: how far above its floor a point may be and still touch, how uneven that floor may be, how far
/// above the ground, and how fast a point may slide in a second.
constexpr double touchingShare = 0.05;
constexpr double unevenShare = 0.08;
constexpr double ankleShare = 0.3;
constexpr double slidingShare = 0.8;
/// Over shorter steps a capture's noise passes for speed, and longer ones miss a runner's brief contact.
constexpr double stepsPerSecond = 60;
/// A contact or a lift of fewer steps is noise.
constexpr std::size_t leastContactSteps = 2;
constexpr std::size_t leastLiftSteps = 7;

/// Where the ankle and the joints right below it are, sample by sample.
struct FootTrace {
    double legMetres = 0;
    double floorMetres = 0;
    std::vector<std::vector<Eigen::Vector3d>> points;
};

FootTrace traceFoot(const Rig& rig, const SourceClip& clip, std::size_t foot, std::span<const double> times) {
    const std::vector<Affine> rest = restWorld(rig);
    const std::vector<bool> isTrunk = trunkBones(rig);
    FootTrace trace{0, std::max(0.0, rest[foot].translation().y()), {}};
    std::vector<BoneReader> leg{{rig, clip, foot}};
    for (std::size_t bone = foot; rig.bones[bone].parent != noParent;) {
        const auto parent = static_cast<std::size_t>(rig.bones[bone].parent);
        if (!isTrunk[bone] && (!isTrunk[parent] || trace.legMetres == 0))
            trace.legMetres += (rest[bone].translation() - rest[parent].translation()).norm();
        leg.emplace_back(rig, clip, parent);
        bone = parent;
    }
    std::vector<BoneReader> toes;
    double soleMetres = 0;
    for (std::size_t bone = foot; bone < rig.bones.size(); ++bone) {
        if (rig.bones[bone].parent == static_cast<int>(foot)) {
            toes.emplace_back(rig, clip, bone);
            soleMetres = std::max(soleMetres, rest[foot].translation().y() - rest[bone].translation().y());
        }
    }
    trace.legMetres += soleMetres;
    const std::optional<Vec3>& tip = rig.bones[foot].tip;
    trace.points.resize(1 + toes.size() + (tip ? 1 : 0));
    for (const double seconds : times) {
        ExactTransform world = ExactTransform::of(toTransform(rootAt(clip.rootMotion, seconds)));
        for (std::size_t link = leg.size(); link-- > 0;)
            world = world.times(leg[link].at(seconds));
        trace.points.front().push_back(world.translation);
        for (std::size_t toe = 0; toe < toes.size(); ++toe)
            trace.points[1 + toe].push_back(world.affine() * toes[toe].at(seconds).translation);
        if (tip)
            trace.points.back().push_back(world.affine() * toEigen(*tip));
    }
    return trace;
}

/// Not the very lowest, which may be a glitch or the T-pose that many captures start with.
double lowHeightOf(std::span<const Eigen::Vector3d> path) {
    std::vector<double> heights(path.size());
    std::ranges::transform(path, heights.begin(), [](const Eigen::Vector3d& point) { return point.y(); });
    const auto second = heights.begin() + (heights.size() > 1 ? 1 : 0);
    std::ranges::nth_element(heights, second);
    return *second;
}

/// Calls `visit` with each step from one sample to the next in which a point of the foot stays low, and its move.
template <typename Visit>
void forEachLowStep(const FootTrace& foot, const Visit& visit) {
    // A capture's floor is never quite level, so it is found again and again, within about half a second.
    constexpr std::size_t stepsPerFloor = 10;
    constexpr std::size_t reachSteps = 30;
    for (const std::span<const Eigen::Vector3d> path : foot.points) {
        const double highestFloor =
            std::min(lowHeightOf(path) + unevenShare * foot.legMetres, foot.floorMetres + ankleShare * foot.legMetres);
        double floor = 0;
        for (std::size_t step = 0; step + 1 < path.size(); ++step) {
            if (step % stepsPerFloor == 0) {
                const std::size_t first = step - std::min(step, reachSteps);
                const std::size_t end = std::min(path.size(), step + stepsPerFloor + reachSteps);
                floor = std::min(highestFloor, lowHeightOf(path.subspan(first, end - first)));
            }
            if (std::max(path[step].y(), path[step + 1].y()) < floor + touchingShare * foot.legMetres)
                visit(step, Eigen::Vector3d(path[step + 1] - path[step]));
        }
    }
}

/// Under a clip that plays in place the ground moves, as a low foot does most of the time.
Eigen::Vector3d groundMove(std::span<const FootTrace> feet) {
    std::vector<Eigen::Vector3d> moves;
    for (const FootTrace& foot : feet)
        forEachLowStep(foot, [&](std::size_t, const Eigen::Vector3d& move) { moves.push_back(move); });
    Eigen::Vector3d median = Eigen::Vector3d::Zero();
    for (const Eigen::Index axis : {0, 2}) {
        const auto middle = moves.begin() + std::ssize(moves) / 2;
        std::ranges::nth_element(moves, middle, {}, [axis](const Eigen::Vector3d& move) { return move[axis]; });
        median[axis] = moves.empty() ? 0 : (*middle)[axis];
    }
    return median;
}

bool endsAsHigh(const FootTrace& foot) {
    constexpr double roundingShare = 0.002;
    return std::ranges::all_of(foot.points, [&](const std::vector<Eigen::Vector3d>& path) {
        return std::abs(path.back().y() - path.front().y()) < roundingShare * foot.legMetres;
    });
}

/// Turns over each run of this state that is shorter than `leastSteps`, but for those at the ends.
void closeBriefRuns(std::vector<bool>& isDown, bool state, std::size_t leastSteps) {
    for (std::size_t first = 0, end = 0; first < isDown.size(); first = end) {
        while (end < isDown.size() && isDown[end] == isDown[first])
            ++end;
        if (isDown[first] == state && first > 0 && end < isDown.size() && end - first < leastSteps) {
            for (std::size_t step = first; step < end; ++step)
                isDown[step] = !state;
        }
    }
}

} // namespace

std::vector<std::size_t> findFeet(const Rig& rig) {
    const std::vector<bool> isTrunk = trunkBones(rig);
    const auto topmost = [&](const auto& fits) {
        std::vector<std::size_t> feet;
        std::vector<bool> isPassed(rig.bones.size());
        for (std::size_t bone = 0; bone < rig.bones.size(); ++bone) {
            const auto parent = static_cast<std::size_t>(rig.bones[bone].parent);
            if (rig.bones[bone].parent == noParent || isTrunk[bone])
                continue;
            isPassed[bone] = isPassed[parent] || steps::isControlName(rig.bones[bone].name);
            if (!isPassed[bone] && !isTrunk[parent] && fits(bone)) {
                feet.push_back(bone);
                isPassed[bone] = true;
            }
        }
        return feet;
    };
    std::vector<std::size_t> named = topmost([&](std::size_t bone) {
        const std::string name = lowerCase(rig.bones[bone].name);
        return name.find("foot") != std::string::npos || name.find("ankle") != std::string::npos;
    });
    if (!named.empty())
        return named;

    std::vector<double> heights;
    for (const Affine& world : restWorld(rig))
        heights.push_back(world.translation().y());
    const auto [low, high] = std::ranges::minmax(heights);
    const double footMetres = low + 0.12 * (high - low);
    std::vector<std::size_t> lowest = topmost([&](std::size_t bone) {
        return heights[bone] < footMetres && heights[static_cast<std::size_t>(rig.bones[bone].parent)] > footMetres;
    });
    return lowest.size() > 1 ? lowest : std::vector<std::size_t>();
}

std::vector<ClipEvent> findFootContacts(const Rig& rig, const SourceClip& clip) {
    constexpr double mostSteps = 1e6;
    const auto stepCount =
        static_cast<std::size_t>(std::min(std::round(clip.durationSeconds * stepsPerSecond), mostSteps));
    if (stepCount < 2)
        return {};
    const double stepSeconds = clip.durationSeconds / static_cast<double>(stepCount);
    std::vector<double> times;
    for (std::size_t step = 0; step <= stepCount; ++step)
        times.push_back(static_cast<double>(step) * stepSeconds);
    const std::vector<std::size_t> bones = findFeet(rig);
    std::vector<FootTrace> feet(bones.size());
    std::ranges::transform(bones, feet.begin(), [&](std::size_t bone) { return traceFoot(rig, clip, bone, times); });

    const Eigen::Vector3d ground = groundMove(feet);
    std::vector<ClipEvent> events;
    for (std::size_t foot = 0; foot < feet.size(); ++foot) {
        // Feet that are animated in place seldom keep one speed.
        const double slideMetres = slidingShare * feet[foot].legMetres * stepSeconds + 0.7 * ground.norm();
        std::vector<bool> isDown(stepCount);
        forEachLowStep(feet[foot], [&](std::size_t step, const Eigen::Vector3d& move) {
            isDown[step] = isDown[step] || (move - ground).norm() < slideMetres;
        });
        closeBriefRuns(isDown, false, leastLiftSteps);
        closeBriefRuns(isDown, true, leastContactSteps);
        // A cycle often starts just as a foot lands.
        for (std::size_t step = clip.isLooping || endsAsHigh(feet[foot]) ? 0 : 1; step < stepCount; ++step) {
            if (isDown[step] != isDown[(step + stepCount - 1) % stepCount])
                events.push_back({rig.bones[bones[foot]].name + (isDown[step] ? " down" : " up"), times[step]});
        }
    }
    std::ranges::stable_sort(events, {}, &ClipEvent::seconds);
    return events;
}

} // namespace posepress
