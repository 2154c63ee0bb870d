#include "codec/cutout/tolerance.h"

#include "codec/cutout/levers.h"
#include "codec/cutout/loaded_cutout.h"

#include <algorithm>
#include <numbers>
#include <utility>

namespace posepress::cutout {
namespace {

using namespace format;
using runtime::BoneValue;

/// The rest is left for what lies between the gauge's looks, which is under 1% for a smooth error.
constexpr double shareOfTolerance = 0.97;
/// Bones compared, in all, while trying coarser steps one bone at a time.
constexpr std::size_t polishingBudget = 20'000'000;

Levers leversOf(const KeyedArmature& rig, const ErrorGauge& gauge) {
    Levers levers = leastLevers(rig);
    const runtime::CutoutRig& exact = gauge.exact();
    runtime::CutoutPose pose = restPoseOf(exact);
    for (std::uint32_t keyPose = 0; keyPose < exact.animation(0).keyPoseCount(); ++keyPose) {
        exact.animation(0).samplePose({keyPose, 0}, pose);
        raiseLevers(levers, rig, gauge.outlines(), pose.solve().bones, pose.values(BoneValue::ScaleX),
                    pose.values(BoneValue::ScaleY));
    }
    return levers;
}

/// A bone that does not inherit all of its parent's matrix flips at the instant when that is mirrored. Rounding would
/// move the instant, so what decides it stays exact.
void keepMirroringExact(const KeyedArmature& rig, const KeyedAnimation& animation, Levers& levers) {
    const std::vector<Bone>& bones = rig.armature.bones;
    const auto keepIfCrossing = [&](Group group, std::size_t column, const auto& side) {
        const std::vector<float>& values = animation.groups[group].columns[column];
        if (std::ranges::any_of(values,
                                [&](float value) { return side(value) != side(values[0]) || side(value) == 0; }))
            levers[group][column] = HUGE_VAL;
    };
    const auto signOf = [](float scale) { return (scale > 0) - (scale < 0); };
    const auto halfTurnOf = [](float skew) { return std::round(skew / std::numbers::pi) + 0.5; };
    std::vector<bool> flipsOthers(bones.size());
    for (std::size_t bone = bones.size(); bone-- > 0;) {
        if (flipsOthers[bone]) {
            keepIfCrossing(Scales, bone, signOf);
            keepIfCrossing(Scales, bones.size() + bone, signOf);
            keepIfCrossing(Angles, bones.size() + bone, halfTurnOf);
        }
        const std::optional<std::size_t> parent = bones[bone].parent;
        if (parent && (flipsOthers[bone] || bones[bone].inheritsRotation != bones[bone].inheritsScale))
            flipsOthers[*parent] = true;
    }
}

/// Gives each bone a step in pixels, which the levers turn into the steps of its columns.
class Search {
public:
    Search(const KeyedArmature& rig, const PackEntry& rigEntry, const KeyedAnimation& animation,
           const ErrorGauge& gauge, double tolerancePx)
        : rig_(rig), rigEntry_(rigEntry), animation_(animation), gauge_(gauge), levers_(leversOf(rig, gauge)),
          limitPx_(tolerancePx * shareOfTolerance), stepsPx_(rig.armature.bones.size(), tolerancePx) {
        keepMirroringExact(rig, animation, levers_);
    }

    /// Makes the steps of each bone that fails finer, and those of its ancestors, until none does.
    void refine() {
        constexpr int gentleRounds = 24, allRounds = 40;
        const std::vector<Bone>& bones = rig_.armature.bones;
        for (int round = 0; round < allRounds; ++round) {
            std::vector<float> worstPx = gauge_.worstOfEachBonePx(openCutout(rigEntry_, write()));
            if (std::ranges::max(worstPx) <= limitPx_)
                return;
            for (std::size_t bone = bones.size(); bone-- > 0;) {
                if (const std::optional<std::size_t> parent = bones[bone].parent)
                    worstPx[*parent] = std::max(worstPx[*parent], worstPx[bone]);
                if (worstPx[bone] > limitPx_)
                    stepsPx_[bone] *=
                        round < gentleRounds ? std::clamp(std::sqrt(limitPx_ / worstPx[bone]), 0.5, 0.9) : 0.25;
            }
        }
        std::ranges::fill(stepsPx_, 0);
    }

    /// Gives what the tolerance has left to whichever bones can turn it into bytes, from the leaves up.
    void polish() {
        std::size_t triesLeft = polishingBudget / gauge_.cost();
        std::size_t smallest = write().data.size();
        for (const double factor : {2.0, 1.6, 1.3, 1.15}) {
            for (std::size_t bone = stepsPx_.size(); bone-- > 0 && triesLeft > 0; --triesLeft) {
                const double before = std::exchange(stepsPx_[bone], stepsPx_[bone] * factor);
                const PackEntry entry = write();
                if (entry.data.size() < smallest && gauge_.isWithin(openCutout(rigEntry_, entry), limitPx_))
                    smallest = entry.data.size();
                else
                    stepsPx_[bone] = before;
            }
        }
    }

    [[nodiscard]] Steps steps() const {
        Steps steps;
        for (const Group group : boneGroups) {
            for (std::size_t column = 0; column < levers_[group].size(); ++column) {
                const std::size_t lane = column % rig_.laneCount(group);
                steps[group].push_back(stepsPx_[group == Positions ? rig_.roots[lane] : lane] / levers_[group][column]);
            }
        }
        return steps;
    }

private:
    [[nodiscard]] PackEntry write() const { return writeAnimation(rig_, animation_, steps()); }

    const KeyedArmature& rig_;
    const PackEntry& rigEntry_;
    const KeyedAnimation& animation_;
    const ErrorGauge& gauge_;
    Levers levers_;
    double limitPx_;
    std::vector<double> stepsPx_;
};

} // namespace

Steps fitTolerance(const KeyedArmature& rig, const PackEntry& rigEntry, const KeyedAnimation& animation,
                   const ErrorGauge& gauge, double tolerancePx) {
    Search search(rig, rigEntry, animation, gauge, tolerancePx);
    search.refine();
    search.polish();
    return search.steps();
}

} // namespace posepress::cutout
