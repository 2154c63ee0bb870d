#include "codec/skeletal/adaptive/clip_plan.h"

#include "codec/clip/seen/levers.h"
#include "codec/skeletal/adaptive/rotation_fit.h"
#include "codec/skeletal/adaptive/value_fit.h"
#include "codec/skeletal/adaptive/witnesses.h"
#include "codec/skeletal/settings.h"

#include <posepress/format/adaptive.h>

#include <numbers>

namespace posepress::adaptive {
namespace {

/// Shares of the tolerance that a chain of bones may lose to tracks that are held still or lose an axis. Each bone
/// takes at most half of what its descendants have left.
constexpr double turnLossShare = 0.6;
constexpr double shiftLossShare = 0.25;
/// The share that the moving scales of a chain may take between them.
constexpr double scaleShare = 0.35;
/// A bone answers for the points on constrained descendants, which takes time. This many in a row is the most.
constexpr std::size_t longestConstrainedChain = 4;

double gapBetween(Channel channel, const TrackValue& a, const TrackValue& b) {
    return distanceBetween(channel, toDoubles(a), toDoubles(b));
}

/// What a bone's ancestors need to know of it and its descendants. Lengths are bounds over the whole clip.
struct Subtree {
    double largestScale = 0;
    /// From 0 for a uniform scale, up to 1 for one that flattens the bone.
    double unevenness = 0;
    double longestOffset = 0;
    /// In the bone's own space: how far its own furthest point is, the furthest of all, and the furthest witness.
    double radius = 0;
    double reach = 0;
    double lever = 0;
    /// The finest tolerance among them all.
    double toleranceMetres = 0;
    double turnLossMetres = 0;
    double shiftLossMetres = 0;
    std::size_t constrainedChain = 0;
    std::size_t movingScalesAbove = 0;
    std::size_t movingScalesBelow = 0;
    bool scaleMoves = false;
};

/// Plans children before parents, since what a bone may lose depends on what hangs from it.
class Planner {
public:
    explicit Planner(ClipPlan& plan) : plan_(plan), subtrees_(plan.rig.bones.size()) {}

    void run() {
        for (std::size_t bone = 0; bone < subtrees_.size(); ++bone)
            measureBone(bone);
        for (std::size_t bone = subtrees_.size(); bone-- > 0;)
            planBone(bone);
        for (std::size_t morph = 0; morph < plan_.rig.morphs.size(); ++morph) {
            const double leeway = plan_.goal.toleranceMetres[subtrees_.size() + morph] * plan_.goal.boldness /
                                  std::max(plan_.goal.morphReachesMetres[morph], leastMorphReachMetres);
            planValues({Channel::Weight, morph}, leeway, leeway);
        }
    }

private:
    /// A target that hardly moves a vertex may still drive a material or be read by the game.
    static constexpr double leastMorphReachMetres = 0.01;

    void measureBone(std::size_t bone) {
        Subtree& subtree = subtrees_[bone];
        const Clip& clip = plan_.shownOriginal();
        subtree.largestScale = std::max(1e-9, toEigen(plan_.rig.bones[bone].rest.scale).cwiseAbs().maxCoeff());
        for (std::size_t frame = 0; frame < clip.frameCount; ++frame) {
            const Eigen::Vector3d scale = toEigen(clip.pose(frame)[bone].scale).cwiseAbs();
            subtree.largestScale = std::max(subtree.largestScale, scale.maxCoeff());
            if (scale.maxCoeff() > 0)
                subtree.unevenness = std::max(subtree.unevenness, 1 - scale.minCoeff() / scale.maxCoeff());
            subtree.longestOffset = std::max(subtree.longestOffset, toEigen(clip.pose(frame)[bone].translation).norm());
        }
        if (const int parent = plan_.rig.bones[bone].parent; parent != noParent) {
            const auto above = static_cast<std::size_t>(parent);
            plan_.bones[above].children.push_back(bone);
            plan_.bones[bone].parentScale = plan_.bones[above].parentScale * subtrees_[above].largestScale;
            subtree.movingScalesAbove = subtrees_[above].movingScalesAbove + (subtrees_[above].scaleMoves ? 1 : 0);
        }
        const TrackRange scales = rangeOf(samplesOf(clip, {Channel::Scale, bone}));
        subtree.scaleMoves = gapBetween(Channel::Scale, scales.min, scales.max) > 1e-4 * subtree.largestScale;
    }

    void gatherChildren(std::size_t bone) {
        Subtree& subtree = subtrees_[bone];
        for (const Eigen::Vector3d& point : plan_.goal.points[bone])
            subtree.radius = std::max(subtree.radius, point.norm());
        subtree.reach = subtree.lever = subtree.radius;
        subtree.toleranceMetres = plan_.goal.toleranceMetres[bone];
        for (const std::size_t index : plan_.bones[bone].children) {
            const Subtree& child = subtrees_[index];
            subtree.reach = std::max(subtree.reach, child.longestOffset + child.largestScale * child.reach);
            subtree.toleranceMetres = std::min(subtree.toleranceMetres, child.toleranceMetres);
            subtree.shiftLossMetres = std::max(subtree.shiftLossMetres, child.shiftLossMetres);
            subtree.movingScalesBelow =
                std::max(subtree.movingScalesBelow, child.movingScalesBelow + (child.scaleMoves ? 1 : 0));
            const bool isFree = plan_.bones[index].turnsFreely;
            subtree.lever =
                std::max(subtree.lever, child.longestOffset + (isFree ? 0 : child.largestScale * child.lever));
            if (!isFree) {
                subtree.turnLossMetres = std::max(subtree.turnLossMetres, child.turnLossMetres);
                subtree.constrainedChain = std::max(subtree.constrainedChain, child.constrainedChain);
            }
        }
    }

    void planBone(std::size_t bone) {
        gatherChildren(bone);
        Subtree& subtree = subtrees_[bone];
        BonePlan& result = plan_.bones[bone];
        const double worldScale = result.parentScale * subtree.largestScale;
        result.shellMetres = worldScale * subtree.radius;
        result.reachMetres = worldScale * subtree.reach;
        if (const double radius = 2 * subtree.unevenness * subtree.reach;
            !result.children.empty() && radius * worldScale > result.shellMetres) {
            result.shearRadius = radius;
            subtree.lever = std::max(subtree.lever, radius);
        }
        const double tolerance = subtree.toleranceMetres * plan_.goal.boldness;
        const auto shiftLeft = [&] { return std::max(0.0, shiftLossShare * tolerance - subtree.shiftLossMetres) / 2; };

        const Track translation{Channel::Translation, bone};
        result.translation = planValues(translation, shiftLeft() / result.parentScale / std::numbers::sqrt3,
                                        tolerance / result.parentScale / 3);
        subtree.shiftLossMetres += lossOf(translation) * result.parentScale;

        const Track scale{Channel::Scale, bone};
        const double metresPerScale = result.parentScale * subtree.reach * largestBaseScale(bone);
        const auto scalesInChain = static_cast<double>(subtree.movingScalesAbove + 1 + subtree.movingScalesBelow);
        result.scale = planValues(scale, shiftLeft() / metresPerScale,
                                  scaleShare * tolerance / std::pow(scalesInChain, 0.75) / metresPerScale);
        subtree.shiftLossMetres += lossOf(scale) * metresPerScale;

        const double metresPerRadian = worldScale * subtree.lever;
        const double turnLeft = std::max(0.0, turnLossShare * tolerance - subtree.turnLossMetres) / 2;
        result.rotation = planRotation(bone, turnLeft / metresPerRadian);
        result.turnsFreely = result.rotation && plan_.laneTracks[*result.rotation].laneCount == maxLanes;
        if (!result.turnsFreely)
            subtree.turnLossMetres += lossOf({Channel::Rotation, bone}) * metresPerRadian;
        subtree.constrainedChain += result.hasLanes() ? 1 : 0;
    }

    double largestBaseScale(std::size_t bone) const {
        double largest = plan_.base.poses.empty() ? 1 : 1e-9;
        for (std::size_t frame = 0; frame < plan_.base.frameCount; ++frame)
            largest = std::max(largest, toEigen(plan_.base.pose(frame)[bone].scale).cwiseAbs().maxCoeff());
        return largest;
    }

    /// How far the ideal clip's track is from the original's.
    double lossOf(Track track) const {
        double loss = 0;
        TrackValue ideal{};
        TrackValue original{};
        for (std::size_t frame = 0; frame < plan_.original.frameCount; ++frame) {
            const TrackValue nextIdeal = valueAt(plan_.ideal, track, frame);
            const TrackValue nextOriginal = valueAt(plan_.original, track, frame);
            if (nextIdeal != nextOriginal && (nextIdeal != ideal || nextOriginal != original))
                loss = std::max(loss, gapBetween(track.channel, nextIdeal, nextOriginal));
            ideal = nextIdeal;
            original = nextOriginal;
        }
        return loss;
    }

    bool isExact(Track track) const {
        return plan_.goal.isExact[track.target + (track.channel == Channel::Weight ? subtrees_.size() : 0)];
    }

    bool isKeyed(Track track) const { return plan_.goal.isKeyed[trackNumber(track, subtrees_.size())]; }

    void holdStill(Track track, const TrackValue& value) {
        if (value != omittedValue(plan_.rig, plan_.original, track))
            plan_.fixedTracks.push_back({track, {value}});
        for (std::size_t frame = 0; frame < plan_.ideal.frameCount; ++frame)
            setValue(plan_.ideal, track, frame, value);
    }

    /// For stepped tracks, which must hold exactly between steps, and for exact ones: the fewest bits that will do.
    void planFixed(Track track, std::vector<TrackValue> samples, double allowed) {
        if (const TrackRange range = rangeOf(samples); range.min == range.max) {
            holdStill(track, samples.front());
            return;
        }
        FixedTrackPlan fixed{track, std::move(samples), minBits};
        fixed.isStepped = isStepped(plan_.original, track);
        if (track.channel == Channel::Scale && isUniformScale(fixed.samples, 0))
            fixed.layout = KeyLayout::Uniform;
        const auto isNearEnough = [&](const TrackValue& a, const TrackValue& b) {
            return gapBetween(track.channel, a, b) <= allowed;
        };
        for (; !isExact(track) && fixed.bits <= maxPackedBits; ++fixed.bits) {
            const std::vector<TrackValue> decoded = decodedSamples(fixed);
            if (std::equal(decoded.begin(), decoded.end(), fixed.samples.begin(), isNearEnough)) {
                for (std::size_t frame = 0; frame < decoded.size(); ++frame)
                    setValue(plan_.ideal, track, frame, decoded[frame]);
                plan_.fixedTracks.push_back(std::move(fixed));
                return;
            }
        }
        fixed.bits = floatBits;
        plan_.fixedTracks.push_back(std::move(fixed));
    }

    std::optional<std::size_t> addLaneTrack(LaneTrack track) {
        for (std::size_t frame = 0; frame < plan_.ideal.frameCount; ++frame)
            setValue(plan_.ideal, track.track, frame, track.decode(track.source[frame]));
        plan_.laneTracks.push_back(std::move(track));
        return plan_.laneTracks.back().laneCount == 0 ? std::nullopt : std::optional(plan_.laneTracks.size() - 1);
    }

    std::optional<std::size_t> planValues(Track track, double allowed, double leeway) {
        if (isKeyed(track))
            return std::nullopt;
        std::vector<TrackValue> samples = samplesOf(plan_.original, track);
        LaneTrack fitted = fitValues(track, samples, omittedValue(plan_.rig, plan_.original, track), allowed, leeway);
        if (isExact(track) || (fitted.laneCount > 0 && isStepped(plan_.original, track))) {
            planFixed(track, std::move(samples), allowed);
            return std::nullopt;
        }
        holdStill(track, fitted.base);
        return fitted.laneCount == 0 ? std::nullopt : addLaneTrack(std::move(fitted));
    }

    /// How the bone's witnesses resist a small turn, in tolerances squared for a radian squared.
    Eigen::Matrix3d stiffnessOf(std::size_t bone) {
        findWitnesses(plan_, bone, plan_.ideal.frameCount / 2, witnesses_);
        const double worldScale = plan_.bones[bone].parentScale * subtrees_[bone].largestScale;
        Eigen::Matrix3d stiffness = Eigen::Matrix3d::Zero();
        double strongest = 0;
        for (const Witness& witness : witnesses_) {
            const Eigen::Vector3d arm = witness.position * worldScale / plan_.goal.toleranceMetres[witness.bone];
            stiffness += arm.squaredNorm() * Eigen::Matrix3d::Identity() - arm * arm.transpose();
            strongest = std::max(strongest, arm.squaredNorm());
        }
        // Only the worst witness counts towards the error, however many there are.
        constexpr double stiffnessPerWorstArm = 10;
        return stiffness * (stiffnessPerWorstArm * strongest / stiffness.trace());
    }

    std::optional<std::size_t> planRotation(std::size_t bone, double allowedRadians) {
        const Track track{Channel::Rotation, bone};
        if (isKeyed(track))
            return std::nullopt;
        const TrackValue rest = omittedValue(plan_.rig, plan_.original, track);
        std::vector<TrackValue> samples = samplesOf(plan_.original, track);
        const auto staysNear = [&](const TrackValue& value) {
            return std::all_of(samples.begin(), samples.end(), [&](const TrackValue& sample) {
                return sample == value || radiansBetween(sample, value) <= allowedRadians;
            });
        };
        if (isExact(track) || (isStepped(plan_.original, track) && !staysNear(samples.front()))) {
            planFixed(track, std::move(samples), allowedRadians);
            return std::nullopt;
        }

        std::optional<LaneTrack> fitted;
        const bool mustTurnFreely = subtrees_[bone].constrainedChain >= longestConstrainedChain;
        if (!(mustTurnFreely && plan_.bones[bone].hasLanes())) {
            if (staysNear(rest)) {
                holdStill(track, rest);
                return std::nullopt;
            }
            fitted = fitConstrainedRotation(track, samples, rest, allowedRadians);
            if (fitted && fitted->laneCount == 0)
                return addLaneTrack(std::move(*fitted));
            if (staysNear(samples.front())) {
                holdStill(track, samples.front());
                return std::nullopt;
            }
        }
        const Eigen::Matrix3d stiffness = stiffnessOf(bone);
        if (!fitted || mustTurnFreely)
            fitted = fitFreeRotation(track, samples, rest, stiffness);
        fitted->leeway = rotationLeeway(*fitted, stiffness);
        return addLaneTrack(std::move(*fitted));
    }

    ClipPlan& plan_;
    std::vector<Subtree> subtrees_;
    std::vector<Witness> witnesses_;
};

/// A clip is a loop if it ends as it began, apart from root motion: the tracks of bones with no moving ancestor.
void findLoop(ClipPlan& plan) {
    const auto isRootMotion = [&plan](Track track) {
        if (track.channel != Channel::Rotation && track.channel != Channel::Translation)
            return false;
        int bone = plan.rig.bones[track.target].parent;
        while (bone != noParent && !plan.bones[static_cast<std::size_t>(bone)].hasLanes())
            bone = plan.rig.bones[static_cast<std::size_t>(bone)].parent;
        return bone == noParent;
    };
    std::vector<bool> closes;
    for (const LaneTrack& lanes : plan.laneTracks) {
        constexpr double roundingShare = 0.1;
        const double gap = gapBetween(lanes.track.channel, valueAt(plan.original, lanes.track, 0),
                                      valueAt(plan.original, lanes.track, plan.original.frameCount - 1));
        const float leeway = *std::min_element(lanes.leeway.begin(), lanes.leeway.begin() + lanes.laneCount);
        closes.push_back(lanes.laneCount == 0 || gap <= roundingShare * leeway * plan.goal.boldness);
        if (!closes.back() && !isRootMotion(lanes.track))
            return;
    }
    for (std::size_t index = 0; index < closes.size(); ++index) {
        if (closes[index])
            plan.laneTracks[index].source.back() = plan.laneTracks[index].source.front();
    }
    plan.closesLoop = std::move(closes);
}

void findParts(ClipPlan& plan) {
    using namespace runtime::format;
    const std::size_t boneCount = plan.bones.size();
    std::vector<std::vector<std::size_t>> tracksOfRow(boneCount + plan.rig.morphs.size());
    for (std::size_t index = 0; index < plan.laneTracks.size(); ++index) {
        const auto [channel, target] = plan.laneTracks[index].track;
        tracksOfRow[target + (channel == Channel::Weight ? boneCount : 0)].push_back(index);
    }
    std::size_t partLanes = 0;
    for (std::size_t row = 0; row < tracksOfRow.size(); ++row) {
        std::vector<std::size_t>& tracks = tracksOfRow[row];
        if (tracks.empty())
            continue;
        std::ranges::sort(tracks, std::greater(),
                          [&](std::size_t index) { return plan.laneTracks[index].track.channel; });
        std::size_t laneCount = 0;
        for (const std::size_t index : tracks)
            laneCount += plan.laneTracks[index].laneCount + plan.laneTracks[index].followers.size();
        if (plan.parts.empty() || partLanes + laneCount > PartHeader::maxCount ||
            row - plan.parts.back().firstRow >= PartHeader::maxCount ||
            (row >= boneCount && plan.parts.back().firstRow < boneCount)) {
            plan.parts.push_back({row, row, {}});
            partLanes = 0;
        }
        partLanes += laneCount;
        plan.parts.back().lastRow = row;
        plan.parts.back().tracks.insert(plan.parts.back().tracks.end(), tracks.begin(), tracks.end());
    }
}

} // namespace

ClipPlan planClip(const Rig& rig, const Clip& clip, const Goal& goal) {
    ClipPlan plan{rig, clip, goal, clip, std::vector<BonePlan>(rig.bones.size()),
                  {},  {},   {},   {},   std::vector<float>(clip.frameCount, 1)};
    if (clip.origin.base) {
        plan.base = baseFrames(rig, clip);
        plan.originalOnBase = appliedFrames(rig, clip);
    }
    Planner(plan).run();
    findLoop(plan);
    findParts(plan);
    return plan;
}

} // namespace posepress::adaptive
