#include "codec/skeletal/adaptive/closed_loop.h"

#include "codec/skeletal/adaptive/rotation_fit.h"
#include "codec/skeletal/adaptive/rounding.h"
#include "codec/skeletal/adaptive/witnesses.h"

#include <posepress/format/adaptive.h>

namespace posepress::adaptive {
namespace {

using Eigen::Matrix3d;
using Eigen::Vector3d;

/// Shares of the squared error that is left for a point, which one track may spend.
constexpr float jointShare = 0.55F;
constexpr float behindLanesShare = 0.8F;
constexpr float translationShare = 0.3F;

/// Room for the rounding of floats, and for what the linear model of a rotation leaves out.
constexpr double modelMargin = 0.995;
/// The last frame of a loop repeats the first one's lanes, under root motion that differs by a little.
constexpr double loopMargin = 0.9;
constexpr double loopRootMotionShare = 0.03;

Eigen::Vector3f asVector(const LaneValues& lanes) {
    return {lanes[0], lanes[1], lanes[2]};
}

/// For each bone, how far it and those that make up for its error turn between this frame and a neighbour.
std::vector<float> swingsAt(const ClipPlan& plan, std::size_t frame) {
    const Clip& clip = plan.shownOriginal();
    std::vector<float> swings(plan.bones.size());
    std::vector<float> handedUp(plan.bones.size());
    for (std::size_t bone = swings.size(); bone-- > 0;) {
        const Eigen::Vector4d here = toEigen(clip.pose(frame)[bone].rotation).coeffs();
        double own = 0;
        for (const std::size_t other :
             {frame - std::min<std::size_t>(frame, 1), std::min(frame + 1, clip.frameCount - 1)})
            own = std::max(own, 2 * (toEigen(clip.pose(other)[bone].rotation).coeffs() - here).norm());
        for (const std::size_t child : plan.bones[bone].children)
            swings[bone] = std::max(swings[bone], handedUp[child]);
        swings[bone] += static_cast<float>(own);
        handedUp[bone] = plan.bones[bone].turnsFreely ? static_cast<float>(own) : swings[bone];
    }
    return swings;
}

class ClosedLoop {
public:
    ClosedLoop(const ClipPlan& plan, std::span<const std::size_t> frames, LaneQuantizer& quantizer)
        : plan_(plan), quantizer_(quantizer), states_(frames.size()), targets_(frames.size()), stored_(frames.size()),
          decoded_(frames.size()) {
        for (std::size_t index = 0; index < frames.size(); ++index) {
            FrameState& state = states_[index];
            state.frame = frames[index];
            state.originalWorld.resize(plan.bones.size());
            state.decodedWorld.resize(plan.bones.size());
            state.lanes.resize(plan.laneTracks.size());
            toWorld(plan.rig, plan.shownOriginal().pose(state.frame), state.originalWorld);
            state.isLoopEnd =
                !plan.closesLoop.empty() && (state.frame == 0 || state.frame + 1 == plan.original.frameCount);
            state.caution = plan.cautions[state.frame] * std::min(modelMargin, state.isLoopEnd ? loopMargin : 1);
            if (plan.goal.holdsBetweenFrames)
                state.swingsRadians = swingsAt(plan, state.frame);
        }
    }

    /// `greed`, at most 1, scales the shares that tracks spend of what later tracks could use.
    std::vector<std::size_t> run(float greed) {
        greed_ = greed;
        std::vector<std::size_t> failedRows;
        for (std::size_t bone = 0; bone < plan_.bones.size(); ++bone) {
            if (!quantizeBone(bone))
                failedRows.push_back(bone);
        }
        for (std::size_t index = 0; index < plan_.laneTracks.size(); ++index) {
            const Track track = plan_.laneTracks[index].track;
            if (track.channel == Channel::Weight && !quantizeAlone(index))
                failedRows.push_back(plan_.bones.size() + track.target);
        }
        return failedRows;
    }

private:
    struct FrameState {
        std::size_t frame = 0;
        bool isLoopEnd = false;
        /// The share of the tolerances that may be used.
        double caution = 1;
        std::vector<float> swingsRadians;
        /// For each lane track that is quantized, with its links added.
        std::vector<LaneValues> lanes;
        std::vector<Affine> originalWorld;
        std::vector<Affine> decodedWorld;
        /// Of the bone in hand.
        Affine parentWorld;
        Transform local;
        std::vector<Witness> witnesses;
    };

    float shareOf(Witness::Role role) const {
        return role == Witness::Role::Final ? 1
                                            : greed_ * (role == Witness::Role::Joint ? jointShare : behindLanesShare);
    }

    [[nodiscard]] Affine worldOf(const FrameState& state, std::size_t bone) const {
        return state.parentWorld * toAffine(plan_.shown(state.frame, bone, state.local));
    }

    bool quantizeBone(std::size_t bone) {
        const BonePlan& bonePlan = plan_.bones[bone];
        const int parent = plan_.rig.bones[bone].parent;
        for (FrameState& state : states_) {
            state.parentWorld =
                parent == noParent ? Affine::Identity() : state.decodedWorld[static_cast<std::size_t>(parent)];
            state.local = plan_.ideal.pose(state.frame)[bone];
            if (bonePlan.rotation || bonePlan.translation)
                findWitnesses(plan_, bone, state.frame, state.witnesses);
        }
        bool isSolved = true;
        if (bonePlan.scale) {
            isSolved = quantizeAlone(*bonePlan.scale);
            if (isSolved)
                adoptDecoded(Channel::Scale);
        }
        if (bonePlan.translation)
            isSolved &= quantizeTranslation(*bonePlan.translation);
        if (bonePlan.rotation)
            isSolved &= quantizeRotation(*bonePlan.rotation);
        for (FrameState& state : states_)
            state.decodedWorld[bone] = worldOf(state, bone);
        return isSolved;
    }

    /// Adds the links to what a track stores, as the runtime does.
    LaneValues withLinks(const FrameState& state, std::size_t laneTrack, LaneValues lanes) const {
        for (const LaneLink& link : plan_.laneTracks[laneTrack].links)
            lanes[link.lane] +=
                (link.source.track == laneTrack ? lanes : state.lanes[link.source.track])[link.source.lane] *
                link.factor();
        return lanes;
    }

    /// The points in hand are about a track's lanes. Its target is about what it stores of them.
    void assignTarget(const FrameState& state, std::size_t laneTrack, const LaneValues& origin, Target& target,
                      std::size_t fenceCount = 0) {
        const LaneTrack& track = plan_.laneTracks[laneTrack];
        LaneValues stored = origin;
        for (std::size_t index = track.links.size(); index-- > 0;) {
            const LaneLink& link = track.links[index];
            const bool isWithin = link.source.track == laneTrack;
            stored[link.lane] -= (isWithin ? origin : state.lanes[link.source.track])[link.source.lane] * link.factor();
            for (Target::Point& point : std::span(points_).first(isWithin ? points_.size() : 0))
                point.slope.col(static_cast<Eigen::Index>(link.source.lane)) +=
                    link.factor() * point.slope.col(static_cast<Eigen::Index>(link.lane));
        }
        target.assign(stored, track.laneCount, points_, fenceCount);
    }

    bool quantizeTargets(std::size_t laneTrack) {
        if (!quantizer_.quantize(laneTrack, targets_, stored_))
            return false;
        const LaneValues knotUnits = quantizer_.knotUnits(laneTrack);
        for (std::size_t index = 0; index < states_.size(); ++index) {
            FrameState& state = states_[index];
            state.lanes[laneTrack] = withLinks(state, laneTrack, stored_[index]);
            decoded_[index] = plan_.laneTracks[laneTrack].decode(state.lanes[laneTrack], knotUnits);
        }
        return true;
    }

    void adoptDecoded(Channel channel) {
        for (std::size_t index = 0; index < states_.size(); ++index)
            setChannel(states_[index].local, channel, decoded_[index]);
    }

    /// Scales and weights make up for nothing: each lane just stays within its leeway.
    bool quantizeAlone(std::size_t laneTrack) {
        const LaneTrack& track = plan_.laneTracks[laneTrack];
        for (std::size_t index = 0; index < states_.size(); ++index) {
            const LaneValues& source = track.source[states_[index].frame];
            points_.clear();
            for (std::size_t lane = 0; lane < track.laneCount; ++lane) {
                float leeway =
                    track.leeway[lane] * static_cast<float>(modelMargin) * plan_.cautions[states_[index].frame];
                // Snapping moves a value by up to half the leeway, and must catch those that are exactly zero.
                const float size = std::abs(track.base[track.components[lane]] + source[lane]);
                if (track.snapsToZero && size < 2 * track.leeway[lane])
                    leeway = 1.5F * largestSnappingUnit(track);
                addLanePoint(lane, 1 / leeway);
            }
            assignTarget(states_[index], laneTrack, source, targets_[index]);
        }
        return quantizeTargets(laneTrack);
    }

    void addLanePoint(std::size_t lane, float slope) {
        points_.push_back({Eigen::Vector3f::Zero(), Eigen::Matrix3f::Zero(), 1});
        points_.back().slope(0, static_cast<Eigen::Index>(lane)) = slope;
    }

    double perTolerance(const FrameState& state, std::size_t bone) const {
        return 1 / (plan_.goal.toleranceMetres[bone] * state.caution);
    }

    /// Keeps lanes near the original's even where a parent scaled to zero hides them, since the frames on either
    /// side are blended with them. At the ends of a loop it pins root motion, which the other tracks cannot answer.
    void addAnchor(const FrameState& state, std::size_t laneTrack, const LaneValues& origin,
                   const Matrix3d& shellMetresPerLane, double reachInShells) {
        constexpr double looseness = 8;
        const LaneTrack& track = plan_.laneTracks[laneTrack];
        const bool isPinned = state.isLoopEnd && !plan_.closesLoop[laneTrack];
        const double perMetre = perTolerance(state, track.track.target);
        // No knot can be placed more finely than its field and floats allow.
        const double finestMetres =
            0x1p-21 * (shellMetresPerLane * asVector(track.source[state.frame]).cast<double>()).norm();
        const double weight = isPinned ? std::min(perMetre * reachInShells / loopRootMotionShare, 1 / finestMetres)
                                       : perMetre / looseness;
        const Eigen::Matrix3f slope = (shellMetresPerLane * weight).cast<float>();
        points_.push_back({slope * (asVector(origin) - asVector(track.source[state.frame])), slope, 1});
    }

    void addPoint(const FrameState& state, const Affine& world, const Witness& witness, const Matrix3d& metresPerLane,
                  float share) {
        const double perMetre = perTolerance(state, witness.bone);
        const Vector3d error = world * witness.position - state.originalWorld[witness.bone] * witness.offset;
        points_.push_back({(error * perMetre).cast<float>(), (metresPerLane * perMetre).cast<float>(), share});
    }

    bool quantizeTranslation(std::size_t laneTrack) {
        const LaneTrack& track = plan_.laneTracks[laneTrack];
        const std::size_t bone = track.track.target;
        const BonePlan& bonePlan = plan_.bones[bone];
        Matrix3d axes = Matrix3d::Zero();
        for (std::size_t lane = 0; lane < track.laneCount; ++lane)
            axes(static_cast<Eigen::Index>(track.components[lane]), static_cast<Eigen::Index>(lane)) = 1;

        for (std::size_t index = 0; index < states_.size(); ++index) {
            const FrameState& state = states_[index];
            const Affine world = worldOf(state, bone);
            const Matrix3d metresPerLane = state.parentWorld.linear() * axes;
            points_.clear();
            if (bonePlan.turnsFreely) {
                const Witness joint{Vector3d::Zero(), bone, Vector3d::Zero(), Witness::Role::Joint};
                addPoint(state, world, joint, metresPerLane, greed_ * translationShare);
            } else {
                for (const Witness& witness : state.witnesses)
                    addPoint(state, world, witness, metresPerLane,
                             bonePlan.rotation || witness.role != Witness::Role::Final ? greed_ * translationShare : 1);
            }
            addAnchor(state, laneTrack, track.source[state.frame], axes * bonePlan.parentScale, 1);
            assignTarget(state, laneTrack, track.source[state.frame], targets_[index]);
        }
        if (!quantizeTargets(laneTrack))
            return false;
        adoptDecoded(Channel::Translation);
        return true;
    }

    /// Builds a rotation's target from a linear model around `origin`. Returns whether the best lanes lie so near
    /// it that the model holds.
    bool aimRotation(const FrameState& state, std::size_t laneTrack, const Matrix3d& before, const LaneValues& origin,
                     Target& target) {
        const LaneTrack& track = plan_.laneTracks[laneTrack];
        const BonePlan& bonePlan = plan_.bones[track.track.target];
        Transform transform = state.local;
        if (origin != track.source[state.frame])
            setChannel(transform, Channel::Rotation, track.decode(origin));
        const Affine local = toAffine(plan_.shown(state.frame, track.track.target, transform));
        const Affine world = state.parentWorld * local;
        Matrix3d turn = before * turnPerLane(track, origin);
        if (!plan_.base.poses.empty())
            turn = toEigen(plan_.base.pose(state.frame)[track.track.target].rotation).toRotationMatrix() * turn;

        points_.clear();
        double squaredLeverInTolerances = 0;
        for (const Witness& witness : state.witnesses) {
            const Vector3d arm = local.linear() * witness.position;
            addPoint(state, world, witness, state.parentWorld.linear() * turn.colwise().cross(arm),
                     shareOf(witness.role));
            const double perMetre = bonePlan.parentScale * perTolerance(state, witness.bone);
            squaredLeverInTolerances = std::max(squaredLeverInTolerances, arm.squaredNorm() * perMetre * perMetre);
        }
        addAnchor(state, laneTrack, origin, turn * bonePlan.shellMetres, bonePlan.reachMetres / bonePlan.shellMetres);

        // What the model leaves out grows with the lever and the square of the turn, even for a twist around it.
        constexpr double mostRadians = 0.5;
        const double trustedRadians = std::min(mostRadians, std::pow(squaredLeverInTolerances, -0.25));
        const Eigen::Matrix3f trust = (turn / trustedRadians).cast<float>();
        points_.push_back({Eigen::Vector3f::Zero(), trust, 1});
        // A turn that descendants undo at both frames is not quite undone between them, the less so the more they
        // swing.
        constexpr double missPerSwing = 0.3;
        const double swingMetres = state.swingsRadians.empty() || bonePlan.children.empty()
                                       ? 0
                                       : missPerSwing * state.swingsRadians[track.track.target] * bonePlan.reachMetres;
        if (swingMetres > 0)
            points_.push_back(
                {Eigen::Vector3f::Zero(),
                 (turn * (swingMetres * perTolerance(state, track.track.target) / state.caution)).cast<float>(), 1});
        assignTarget(state, laneTrack, origin, target, swingMetres > 0 ? 1 : 0);
        return (trust * (asVector(withLinks(state, laneTrack, target.best())) - asVector(origin))).norm() < 0.3F;
    }

    bool quantizeRotation(std::size_t laneTrack) {
        const LaneTrack& track = plan_.laneTracks[laneTrack];
        const Matrix3d before = Eigen::Quaternionf(track.base.data()).cast<double>().normalized().toRotationMatrix();
        for (std::size_t index = 0; index < states_.size(); ++index) {
            constexpr int mostAims = 8;
            LaneValues origin = track.source[states_[index].frame];
            for (int aims = 0;
                 aims < mostAims && !aimRotation(states_[index], laneTrack, before, origin, targets_[index]); ++aims)
                origin = withLinks(states_[index], laneTrack, targets_[index].best());
        }

        constexpr int mostTries = 6;
        for (int attempt = 0; attempt < mostTries; ++attempt) {
            if (!quantizeTargets(laneTrack))
                return false;
            adoptDecoded(Channel::Rotation);
            if (!tightenMissedTargets(track.track.target))
                return true;
        }
        return false;
    }

    /// Targets are linear in the lanes and rotations are not, which tells at coarse tolerances.
    bool tightenMissedTargets(std::size_t bone) {
        bool hasMissed = false;
        for (std::size_t index = 0; index < states_.size(); ++index) {
            const FrameState& state = states_[index];
            const Affine world = worldOf(state, bone);
            const auto isMissed = [&](const Witness& witness) {
                const double limit = plan_.goal.toleranceMetres[witness.bone] * (1 - 1e-4);
                return (world * witness.position - state.originalWorld[witness.bone] * witness.offset).squaredNorm() >
                       limit * limit;
            };
            if (std::any_of(state.witnesses.begin(), state.witnesses.end(), isMissed)) {
                targets_[index].tighten(0.5F);
                hasMissed = true;
            }
        }
        return hasMissed;
    }

    const ClipPlan& plan_;
    LaneQuantizer& quantizer_;
    float greed_ = 1;
    std::vector<FrameState> states_;
    std::vector<Target> targets_;
    std::vector<LaneValues> stored_;
    std::vector<TrackValue> decoded_;
    std::vector<Target::Point> points_;
};

} // namespace

std::vector<std::size_t> quantizeFrames(const ClipPlan& plan, std::span<const std::size_t> frames,
                                        LaneQuantizer& quantizer) {
    // Now and then the errors along a chain line up and leave its end no room. Only these frames pay for that.
    ClosedLoop loop(plan, frames, quantizer);
    std::vector<std::size_t> failedRows;
    for (const float greed : {1.0F, 0.6F, 0.25F, 0.05F}) {
        failedRows = loop.run(greed);
        if (failedRows.empty())
            break;
    }
    return failedRows;
}

float largestSnappingUnit(const LaneTrack& track) {
    return runtime::format::unitOfCode(unitCodeBelow(track.leeway[0] / 4));
}

} // namespace posepress::adaptive
