#include "codec/database/finish_motion.h"

#include "codec/database/bound_mender.h"
#include "codec/database/measure.h"

#include <algorithm>

namespace posepress::database {
namespace {

constexpr runtime::Finishing unplanted{true, false};

/// A plant's edge is coded from two frames, and moves the foot for as long as it fades.
template <typename Use>
void forEachEdge(const CodedMotion& motion, Use use) {
    const std::size_t fadeFrames = motion.header.fadeFrames;
    const std::size_t lastFrame = motion.header.timing.frameCount - 1;
    for (const CodedPlant& plant : motion.plants) {
        const auto [first, last] = plant.frames;
        use(FrameSpan{first, first + 1}, FrameSpan{first - std::min(first, fadeFrames), first});
        use(FrameSpan{last - 1, last}, FrameSpan{last, std::min(last + fadeFrames, lastFrame)});
    }
}

/// Chooses all frames of `to` if any of `from` is chosen.
void spreadChoice(FrameSpan from, FrameSpan to, std::vector<bool>& isChosen) {
    bool isAny = false;
    for (std::size_t frame = from.first; frame <= from.last; ++frame)
        isAny = isAny || isChosen[frame];
    for (std::size_t frame = to.first; isAny && frame <= to.last; ++frame)
        isChosen[frame] = true;
}

/// The frames that decode differently with these residuals.
std::vector<bool> framesChangedBy(std::span<const Residual> added, const CodedMotion& motion) {
    std::vector<bool> isChanged(motion.header.timing.frameCount);
    for (const Residual& bump : added) {
        const FrameSpan frames = bump.framesWithin(isChanged.size());
        for (std::size_t frame = frames.first; frame <= frames.last; ++frame)
            isChanged[frame] = true;
    }
    forEachEdge(motion, [&](FrameSpan edge, FrameSpan fading) { spreadChoice(edge, fading, isChanged); });
    return isChanged;
}

/// Residuals cannot move the knee of a planted leg, which near full extension magnifies the errors at both its ends.
/// False if no plant acts on a chosen frame.
bool liftPlantsAt(const std::vector<bool>& isChosen, CodedMotion& motion) {
    const std::size_t fadeFrames = motion.header.fadeFrames;
    const auto isInTheWay = [&](const CodedPlant& plant) {
        const auto [first, last] = plant.frames;
        for (std::size_t frame = first - std::min(first, fadeFrames);
             frame <= last + fadeFrames && frame < isChosen.size(); ++frame) {
            if (isChosen[frame])
                return true;
        }
        return false;
    };
    return std::erase_if(motion.plants, isInTheWay) > 0;
}

} // namespace

/// A motion as the runtime plays it.
class Trial::Player {
public:
    Player(const Trial& trial, const CodedMotion& motion, runtime::Finishing finishing)
        : bytes_(trial.writer_.motionBytes(motion)), player_(trial.shared_.database(), open(trial.shared_), finishing) {
    }

    MotionPlayer* operator->() { return &player_; }

private:
    runtime::Motion open(const LoadedDatabase& shared) {
        const auto size = static_cast<std::uint32_t>(bytes_.size());
        bytes_.resize(size + runtime::format::paddingBytes);
        runtime::Motion motion;
        if (!runtime::format::MotionAccess::open(shared.database(), bytes_.data(), size, motion))
            throw std::logic_error("the encoder wrote a motion that the runtime refuses");
        return motion;
    }

    std::vector<std::uint8_t> bytes_;
    MotionPlayer player_;
};

Trial::Trial(const Task& task, const Draft& draft, const CodedWindows& windows)
    : task_(task), tolerances_(draft.tolerances),
      writer_(task.anatomy, draft.coder->bases(), windows, draft.tolerances.steps(), draft.motions),
      shared_(LoadedPack(writer_.pack({}))) {}

Errors Trial::finishMotion(std::size_t index, const Clip& clip, CodedMotion& motion, const Work& work) const {
    const BodyPaths original(task_.anatomy, clip.poses);
    // An error at a hand is the sum of those along its arm. Where leaving each body this share is not enough, the next
    // round leaves less.
    for (const float share : {0.5F, 0.3F, 0.15F}) {
        const BodyPaths decoded(task_.anatomy, Player(*this, motion, unplanted)->sampleAllFrames());
        if (!addResiduals(task_.anatomy, original, decoded, tolerances_.residuals(share), motion.residuals))
            break;
    }
    codePlantEdges(motion);
    const Rig& rig = task_.source.rigOf(index);
    return tolerances_.boundMetres ? keepWithinBound(index, clip, original, motion, work)
                                   : measureMotion(rig, clip, Player(*this, motion, {})->sampleAllFrames(), {}).errors;
}

void Trial::codePlantEdges(CodedMotion& motion) const {
    const Anatomy& anatomy = task_.anatomy;
    Player player(*this, motion, unplanted);
    std::vector<Transform> pose(anatomy.rig.bones.size());
    const auto footAt = [&](std::size_t leg, std::size_t frame) {
        player->samplePose({static_cast<std::uint32_t>(frame)}, pose);
        return BodyPaths(anatomy, pose).at(0, anatomy.legs[leg].foot);
    };
    codeEdges(anatomy, tolerances_.steps().plantMetres, footAt, motion.plants);
}

Errors Trial::keepWithinBound(std::size_t index, const Clip& clip, const BodyPaths& original, CodedMotion& motion,
                              const Work& work) const {
    // The mender cannot foresee what solving the legs makes of a bump, so each round starts from what the runtime gave.
    constexpr int mostRounds = 24;
    constexpr int thriftyRounds = 4;
    constexpr int plantedRounds = 10;
    const bool mayLift = !task_.used.plants.contains(task_.source.nameOf(index));
    const float stepMetres = tolerances_.steps().residualMetres;
    BoundMender mender(task_.anatomy, task_.source.rigOf(index), clip, original, {*tolerances_.boundMetres, stepMetres},
                       motion.residuals);
    std::vector<bool> isChanged(clip.frameCount, true);
    std::vector<Transform> pose(clip.boneCount);
    float allowedMetres = *tolerances_.boundMetres / 2;
    bool isStuck = false;
    std::optional<std::pair<Errors, CodedMotion>> best;
    for (int round = 0;; ++round) {
        work.throwIfCancelled();
        Player planted(*this, motion, {});
        for (std::uint32_t frame = 0; frame < clip.frameCount; ++frame) {
            if (isChanged[frame]) {
                planted->samplePose({frame}, pose);
                mender.notePlayed(frame, pose);
            }
        }
        std::vector<bool> isOver = mender.framesOverBound();
        const Errors errors = mender.errors();
        if (std::ranges::count(isOver, true) == 0)
            return errors;
        if (!best || errors.worstMm < 0.99 * best->first.worstMm)
            best = {errors, motion};
        const bool hasNoMore = isStuck && allowedMetres < stepMetres / 2;
        if (mayLift && round < mostRounds && (round >= plantedRounds || hasNoMore) && liftPlantsAt(isOver, motion)) {
            codePlantEdges(motion);
            isChanged.assign(isChanged.size(), true);
            isStuck = false;
            continue;
        }
        if (round == mostRounds || hasNoMore) {
            motion = std::move(best->second);
            return best->first;
        }

        Player loose(*this, motion, unplanted);
        const auto looseAt = [&](std::uint32_t frame) {
            loose->samplePose({frame}, pose);
            return std::span<const Transform>(pose);
        };
        std::vector<Residual> added;
        if (isStuck || (round >= thriftyRounds && round % 2 == 0)) {
            // The cause may be in another limb, or at the edge of a plant nearby.
            forEachEdge(motion, [&](FrameSpan edge, FrameSpan fading) { spreadChoice(fading, edge, isOver); });
            allowedMetres *= 0.6F;
            added = mender.mendWholePoses(isOver, allowedMetres, looseAt);
        } else {
            added = mender.mendWorstBones(looseAt);
        }
        isStuck = added.empty();
        isChanged = framesChangedBy(added, motion);
        motion.residuals.insert(motion.residuals.end(), added.begin(), added.end());
        std::ranges::stable_sort(motion.residuals, {}, &Residual::frame);
        codePlantEdges(motion);
    }
}

} // namespace posepress::database
