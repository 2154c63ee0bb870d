#include "codec/skeletal/adaptive/proof.h"

#include "codec/core/loaded_pack.h"
#include "codec/skeletal/adaptive/encode_attempt.h"

#include <set>

namespace posepress::adaptive {
namespace {

/// The rows in which a scale or weight of zero has not stayed zero.
void addLostZeros(const Clip& frames, const runtime::Clip& player, std::set<std::size_t>& rows) {
    std::vector<float> weights(frames.morphCount);
    for (std::uint32_t frame = 0; frame < frames.frameCount; ++frame) {
        for (std::uint32_t bone = 0; bone < frames.boneCount; ++bone) {
            const Eigen::Array3d scale = toEigen(frames.pose(frame)[bone].scale);
            if ((scale == 0).any() &&
                (scale == 0 && toEigen(player.sampleBone({frame}, bone).scale).array() != 0).any())
                rows.insert(bone);
        }
        player.sampleWeights({frame}, weights.data());
        for (std::size_t morph = 0; morph < weights.size(); ++morph) {
            if (frames.weights[frame * weights.size() + morph] == 0 && weights[morph] != 0)
                rows.insert(frames.boneCount + morph);
        }
    }
}

/// One attempt's bytes, decoded and measured.
class Trial {
public:
    Trial(const Promise& promise, const Framing& framing, const Goal& goal, const Work& work)
        : promise_(promise), framing_(framing), goal_(goal), attempt_(promise.rig, framing, goal, work),
          work_(work.quiet()) {}

    /// Gives the rows that fail in the end.
    std::set<std::size_t> run() {
        constexpr int mostRepairs = 6;
        std::vector<FrameRun> changed{{0, framing_.frames().frameCount - 1}};
        for (int repairs = 0; attempt_.failedRows().empty(); ++repairs) {
            outcome.tracks = attempt_.write();
            const LoadedPack pack(writePack({{{promise_.rig, promise_.clip.name, outcome.tracks.stored}}}));
            const runtime::Clip& player = pack.clips().front();
            measure(player, changed);
            std::set<std::size_t> rows;
            const std::vector<Attempt::Excess> excesses = findExcesses(player, rows);
            changed.clear();
            if (promise_.judge != nullptr && repairs < mostRepairs)
                changed = attempt_.tighten(excesses, work_);
            if (changed.empty()) {
                addLostZeros(framing_.frames(), player, rows);
                if (promise_.judge != nullptr)
                    outcome.tracks.seenErrors = std::move(errors_);
                return rows;
            }
        }
        return {attempt_.failedRows().begin(), attempt_.failedRows().end()};
    }

    [[nodiscard]] bool wasQuantized() const { return attempt_.failedRows().empty(); }

    Outcome outcome{};

private:
    /// `changed` is among the stored frames.
    void measure(const runtime::Clip& player, std::vector<FrameRun> changed) {
        if (promise_.judge == nullptr) {
            errors_ = measureError(promise_.rig, promise_.clip, player, promise_.shellDistancesMetres, work_);
        } else if (errors_.errorsMm.empty()) {
            errors_ = promise_.judge->codecErrors(player, work_);
        } else {
            const auto nearest = [&](std::size_t stored) {
                const runtime::Playhead at =
                    promise_.clip.timing().locate(framing_.frames().frameSeconds(stored), runtime::Playback::Clamp);
                return std::size_t{at.frame} + (at.blend > 0.5F ? 1 : 0);
            };
            for (FrameRun& run : changed)
                run = {nearest(run.first), nearest(run.last)};
            promise_.judge->updateCodecErrors(player, changed, errors_, work_);
        }
    }

    /// Also lists the rows that pass their limits.
    std::vector<Attempt::Excess> findExcesses(const runtime::Clip& player, std::set<std::size_t>& rows) {
        // The seen error may be this much above what is found.
        const double margin = promise_.judge != nullptr ? 1 + seenPrecision : 1;
        const auto lastFrame = static_cast<std::uint32_t>(errors_.frameCount - 1);
        std::vector<Attempt::Excess> excesses;
        outcome.worstShare = 0;
        for (std::uint32_t frame = 0; frame <= lastFrame; ++frame) {
            double share = 0;
            for (std::size_t row = 0; row < errors_.rowCount; ++row) {
                const double own = margin * errors_.atMm(frame, row) / promise_.limitsMm[row];
                if (!(own <= 1))
                    rows.insert(row);
                share = std::isnan(own) ? HUGE_VAL : std::max(share, own);
            }
            outcome.worstShare = std::max(outcome.worstShare, share);
            if (share <= 1)
                continue;
            const FrameTiming timing = promise_.clip.timing();
            const runtime::Playhead first =
                sameTimeIn(player, timing, frame > 0 ? runtime::Playhead{frame - 1, 0.5F} : runtime::Playhead{0});
            const runtime::Playhead last = sameTimeIn(player, timing, {frame, frame < lastFrame ? 0.5F : 0});
            excesses.push_back({{first.frame, last.frame + (last.blend > 0 ? 1U : 0U)}, static_cast<float>(1 / share)});
        }
        return excesses;
    }

    const Promise& promise_;
    const Framing& framing_;
    const Goal& goal_;
    Attempt attempt_;
    Work work_;
    ErrorMap errors_;
};

/// A bone has no error at all once it and its ancestors are plain floats.
void makeExact(const Rig& rig, std::size_t row, Goal& goal) {
    goal.isExact[row] = true;
    for (int bone = row < rig.bones.size() ? rig.bones[row].parent : noParent; bone != noParent;
         bone = rig.bones[static_cast<std::size_t>(bone)].parent)
        goal.isExact[static_cast<std::size_t>(bone)] = true;
}

void scaleTolerances(Goal& goal, double factor) {
    for (double& tolerance : goal.toleranceMetres)
        tolerance *= factor;
}

} // namespace

Outcome encodeUntilKept(const Promise& promise, const Framing& framing, Goal goal, const Work& work) {
    goal.isKeyed = framing.keyedTracks();
    if (promise.judge != nullptr && framing.missesCurves())
        scaleTolerances(goal, 1 - followingShare / 2);

    // The first attempt nearly always holds. If not, the next take less for granted. Later ones give up on lanes for
    // the bones that fail, and at last for all, which leaves no error at any frame.
    int narrowings = 0;
    int failures = 0;
    while (true) {
        Trial trial(promise, framing, goal, work);
        const std::set<std::size_t> failedRows = trial.run();
        if (failedRows.empty() || std::ranges::all_of(goal.isExact, std::identity()))
            return std::move(trial.outcome);
        // Aiming much lower helps against errors between frames, and only harms where lanes are too coarse already.
        if (promise.judge != nullptr && trial.wasQuantized() && narrowings < 3) {
            goal.boldness /= 2;
            scaleTolerances(goal, narrowings++ == 0 ? 0.94 : 0.6);
        } else if (++failures == 1 && narrowings < 3) {
            goal.boldness /= 4;
        } else if (failures == 2 && narrowings < 3) {
            scaleTolerances(goal, 0.95);
        } else if (failures <= 5) {
            for (const std::size_t row : failedRows)
                makeExact(promise.rig, row, goal);
        } else {
            goal.isExact.assign(goal.isExact.size(), true);
        }
    }
}

} // namespace posepress::adaptive
