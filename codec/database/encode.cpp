#include "codec/database/encode.h"

#include "codec/core/text.h"
#include "codec/database/draft.h"
#include "codec/database/measure.h"

#include <algorithm>
#include <set>
#include <utility>

namespace posepress::database {
namespace {

/// Under a bound that is tighter than this, a lower RMS takes fewer bytes than more residuals do.
constexpr double leastBoundPerRms = 4;

/// The smaller of two that keep within both errors, or else the one that comes nearer, with the RMS first.
bool isBetter(const Attempt& attempt, const Attempt& other, const Settings& wanted) {
    const auto rankOf = [&](const Attempt& each) {
        return std::tuple(std::max(each.rmsMm, wanted.rmsMm),
                          std::max(each.worstMm, wanted.boundMm().value_or(INFINITY)),
                          each.rmsMm <= wanted.rmsMm ? each.bytes : 0);
    };
    return rankOf(attempt) < rankOf(other);
}

/// The error grows about as a power of the step.
struct StepGuess {
    double step = 0;
    double power = 0.4;
    /// What a sample of the library came to at about that step.
    std::optional<double> sampledMm = {};

    static double powerBetween(double stepRatio, double errorRatio) {
        return std::clamp(std::log(errorRatio) / std::log(stepRatio), 0.15, 1.0);
    }
};

double withinStepRange(double step, const Draft& draft) {
    return std::clamp(step, draft.coder->usualStep() / 2.0, draft.coder->usualStep() * 3.0);
}

/// A pass over a large library is dear, so the step is first sought on a sample of it.
StepGuess guessStep(const Task& task, const Draft& draft, const Work& work) {
    constexpr std::size_t sampleFrames = 50'000;
    constexpr std::size_t leastSampleMotions = 30;
    constexpr int mostSamples = 4;
    StepGuess guess{draft.coder->usualStep()};
    const std::size_t n = std::min(task.survey.frameCount / sampleFrames, draft.motions.size() / leastSampleMotions);
    const double aimMm = 0.995 * task.used.rmsMm;
    double stepBefore = 0;
    for (int sample = 0; n >= 4 && sample < mostSamples; ++sample) {
        const double rmsMm =
            std::max(sampleErrorMm(task, draft, static_cast<float>(guess.step), n, work.quiet()), 1e-9);
        if (guess.sampledMm)
            guess.power = StepGuess::powerBetween(guess.step / stepBefore, rmsMm / *guess.sampledMm);
        guess.sampledMm = rmsMm;
        stepBefore =
            std::exchange(guess.step, withinStepRange(guess.step * std::pow(aimMm / rmsMm, 1 / guess.power), draft));
        if (std::abs(guess.step - stepBefore) < stepBefore * 0.02)
            break;
    }
    return guess;
}

Attempt searchStep(const Task& task, const Draft& draft, const StepGuess& guess, const Work& work) {
    constexpr int mostAttempts = 5;
    constexpr double closeEnough = 0.99;
    const double wantedMm = task.used.rmsMm;
    Attempt best;
    double step = guess.step;
    double power = guess.power;
    std::optional<std::pair<double, double>> before;
    for (int index = 0; index < mostAttempts; ++index) {
        // Most searches end early, so the early attempts get most of the progress.
        Attempt tried = attempt(task, draft, static_cast<float>(step),
                                stageOf(work, 1 - std::pow(0.6, index), 1 - std::pow(0.6, index + 1)));
        const double rmsMm = std::max(tried.rmsMm, 1e-9);
        if (index == 0 || isBetter(tried, best, task.used))
            best = std::move(tried);
        if (best.rmsMm <= wantedMm && best.rmsMm >= wantedMm * closeEnough)
            break;

        if (before)
            power = StepGuess::powerBetween(step / before->first, rmsMm / before->second);
        before = {step, rmsMm};
        // Each miss aims lower, so that the search ends inside the limit.
        const double aimMm = wantedMm * (best.rmsMm <= wantedMm ? 0.996 : 1 - 0.004 * std::pow(2.5, index));
        const double next = withinStepRange(step * std::pow(aimMm / rmsMm, 1 / power), draft);
        if (std::abs(next - std::exchange(step, next)) < next * 1e-3)
            break;
    }
    return best;
}

std::vector<ClusterFigures> describeClusters(const Bases& bases, const CodedWindows& windows) {
    std::vector<ClusterFigures> clusters;
    std::size_t vector = 1U + bases.axisCounts[0];
    for (const std::uint32_t end : bases.clusterEnds) {
        ClusterFigures& cluster = clusters.emplace_back();
        cluster.vectorCount = end - vector - 1;
        for (; vector < end; ++vector)
            cluster.basisBytes += bases.vectors[vector].sizeBytes();
    }
    for (const Symbols& window : windows.symbols)
        ++clusters[static_cast<std::size_t>(window.front().value)].windowCount;
    return clusters;
}

void warnOfStrayPlants(const Task& task, std::vector<std::string>& warnings) {
    std::set<std::string_view> motions;
    for (std::size_t motion = 0; motion < task.source.motionCount(); ++motion)
        motions.insert(task.source.nameOf(motion));
    for (const auto& [motion, bones] : task.used.plants) {
        for (const auto& [bone, spans] : bones) {
            const bool hasMotion = motions.contains(motion);
            if (!hasMotion || std::ranges::count(*task.used.contactBones, bone) == 0)
                warnings.emplace_back("the planted frames of '")
                    .append(bone)
                    .append("' in '")
                    .append(motion)
                    .append("' have no effect: ")
                    .append(hasMotion ? "that bone is not a contact" : "there is no such motion");
        }
    }
}

std::vector<WindowFigures> describeWindows(std::size_t index, const runtime::Motion& motion, const ErrorMap& map) {
    std::vector<WindowFigures> windows;
    for (std::uint32_t each = 0; each < motion.windowCount(); ++each) {
        const runtime::MotionWindow window = motion.window(each);
        const std::size_t frameCount = window.frames.last - window.frames.first + 1;
        const auto errorsMm =
            std::span(map.errorsMm).subspan(window.frames.first * map.rowCount, frameCount * map.rowCount);
        windows.push_back({index, window, std::ranges::max(errorsMm)});
    }
    return windows;
}

CompressedDatabase finish(const Task& task, const Draft& draft, const Attempt& chosen, const Work& work) {
    const Bases& bases = draft.coder->bases();
    ByteShares bytes;
    const DatabaseWriter writer(task.anatomy, bases, chosen.windows, draft.tolerances.steps(), chosen.motions);
    CompressedDatabase result{LoadedDatabase(LoadedPack(writer.pack(chosen.motions, &bytes)))};
    result.bytes = bytes;
    result.used = task.used;
    result.used.thresholdMm = task.used.thresholdMm.value_or(1000 * std::sqrt(bases.lostSquares / task.squaresOf(1)));
    result.used.windowFrames = draft.windowFrames;
    result.used.clusterCount = static_cast<int>(bases.clusterEnds.size());
    result.clusters = describeClusters(bases, chosen.windows);
    result.contactChoices = task.anatomy.contactChoices;
    result.warnings = task.survey.warnings;
    warnOfStrayPlants(task, result.warnings);
    result.frameCount = task.survey.frameCount;
    result.movingBoneCount = task.anatomy.bodies.size();
    const auto translating = static_cast<std::size_t>(std::ranges::count(task.anatomy.bodies, 1, &Body::translates));
    result.channelBytes = result.frameCount * (task.anatomy.rig.bones.size() + translating) * 3 * sizeof(float);

    const runtime::MotionDatabase& database = result.loaded.database();
    result.motionErrors.resize(task.source.motionCount());
    std::vector<std::vector<WindowFigures>> windows(task.source.motionCount());
    task.source.forEach(work, [&](std::size_t index, const Clip& clip) {
        const runtime::Motion& motion = result.loaded.motions()[index];
        const MeasuredMotion measured =
            measureMotion(task.source.rigOf(index), clip, MotionPlayer(database, motion).sampleAllFrames(),
                          plantedBones(database, motion), task.source.outline().meshOf(index));
        windows[index] = describeWindows(index, motion, measured.map);
        result.motionErrors[index] = measured.errors;
        result.motionErrors[index].worstMotion = index;
    });
    for (std::size_t index = 0; index < result.motionErrors.size(); ++index) {
        result.windows.insert(result.windows.end(), windows[index].begin(), windows[index].end());
        result.errors.add(result.motionErrors[index]);
        result.durationSeconds += result.loaded.motions()[index].durationSeconds();
    }
    return result;
}

/// Where the step alone cannot reach the error, windows and bases are made again, for a stricter or a looser one.
class Redrafts {
public:
    explicit Redrafts(const Settings& settings) : settings_(settings) {}

    [[nodiscard]] bool mayImprove(double rmsMm) const {
        constexpr int mostRedrafts = 4;
        // Only residuals on every frame could make up for a threshold that is far too high.
        const bool isSettled = rmsMm <= settings_.rmsMm ? rmsMm > settings_.rmsMm * 0.95
                                                        : settings_.thresholdMm.value_or(0) > settings_.rmsMm * 2;
        return count_ < mostRedrafts && !isSettled;
    }

    /// The next strictness, given what the last came to.
    double advance(double rmsMm) {
        ++count_;
        (rmsMm <= settings_.rmsMm ? passing_ : failing_) = strictness_;
        strictness_ = passing_ > 0 && failing_ > 0 ? std::sqrt(passing_ * failing_)
                      : failing_ > 0               ? strictness_ / 2
                                     : strictness_ * std::min(2.0, settings_.rmsMm / std::max(rmsMm, 1e-9));
        return strictness_;
    }

private:
    const Settings& settings_;
    int count_ = 0;
    double strictness_ = 1;
    /// The last strictness of each kind, or zero.
    double passing_ = 0, failing_ = 0;
};

CompressedDatabase searchDrafts(const MotionSource& source, const Settings& settings, const Work& work) {
    const Task task = makeTask(source, settings, stageOf(work, 0, 0.08));
    Redrafts redrafts(settings);
    Draft draft = makeDraft(task, 1, stageOf(work, 0.08, 0.45));
    StepGuess guess = guessStep(task, draft, work);
    // A draft that a sample shows to be too fine at its largest step is not worth a pass over the library.
    if (guess.sampledMm && *guess.sampledMm < settings.rmsMm && redrafts.mayImprove(*guess.sampledMm)) {
        draft = makeDraft(task, redrafts.advance(*guess.sampledMm), work.quiet());
        guess = guessStep(task, draft, work);
    }
    Attempt best = searchStep(task, draft, guess, stageOf(work, 0.45, 0.8));

    double rmsMm = best.rmsMm;
    for (int redraft = 0; redrafts.mayImprove(best.rmsMm); ++redraft) {
        const Work stage = stageOf(work, 0.8 + 0.04 * redraft, 0.84 + 0.04 * redraft);
        Draft next = makeDraft(task, redrafts.advance(rmsMm), stageOf(stage, 0, 0.5));
        Attempt tried = searchStep(task, next, guessStep(task, next, work), stageOf(stage, 0.5, 1));
        rmsMm = tried.rmsMm;
        if (isBetter(tried, best, settings)) {
            draft = std::move(next);
            best = std::move(tried);
        }
    }
    return finish(task, draft, best, stageOf(work, 0.96, 1));
}

std::string describeMissedBound(const MotionSource& source, const CompressedDatabase& result) {
    const Errors& errors = result.errors;
    return source.outline().assetOf(errors.worstMotion).file + ": the worst error of " +
           shortNumber(*result.used.boundMm()) + " mm cannot be met, and the least found is " +
           shortNumber(errors.worstMm, 4) + " mm, at '" + source.rigOf(0).bones[errors.worstBone].name + "' in frame " +
           std::to_string(errors.worstFrame) + " of '" + source.nameOf(errors.worstMotion) + "'";
}

} // namespace

CompressedDatabase compressDatabase(const MotionSource& source, const Settings& settings, const Work& work) {
    Settings aimed = settings;
    aimed.setBoundMm(settings.boundMm());
    aimed.rmsMm = std::min(settings.rmsMm, aimed.maxMm.value_or(INFINITY) / leastBoundPerRms);
    CompressedDatabase result = searchDrafts(source, aimed, work);

    // The bound and the further plants take the search another way, which must never be why the RMS is missed.
    if (result.errors.rmsMm.value() > settings.rmsMm && settings != asVersion1(settings)) {
        CompressedDatabase plain = searchDrafts(source, asVersion1(settings), work.quiet());
        if (plain.meetsTarget())
            result = std::move(plain);
    }
    result.used.rmsMm = settings.rmsMm;
    result.used.setBoundMm(settings.boundMm());
    if (result.meetsTarget() && !result.meetsBound())
        result.warnings.push_back(describeMissedBound(source, result));
    return result;
}

} // namespace posepress::database
