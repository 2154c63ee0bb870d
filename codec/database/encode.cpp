#include "codec/database/encode.h"

#include "codec/core/container.h"
#include "codec/core/error.h"
#include "codec/database/database_writer.h"
#include "codec/database/measure.h"

#include <algorithm>
#include <set>
#include <utility>

namespace posepress::database {
namespace {

constexpr double fadeSeconds = 0.12;
/// Of the squared error. The rest goes to cubics that do not quite fit, and to making bones rigid.
constexpr double quantizingShare = 0.6;

/// All scale with the wanted error, so that one setting moves them together. `strictness` is 1 at first, and corrects
/// for a library on which that leaves the error far from the wanted one.
struct Tolerances {
    Tolerances(double rmsMm, double strictness)
        : wantedMetres(static_cast<float>(rmsMm / 1000)), aimedMetres(static_cast<float>(rmsMm / 1000 * strictness)),
          // Residuals are dear, so they only close in once nothing else helps.
          glitchMetres(8 * wantedMetres * static_cast<float>(std::min(1.0, 2 * strictness))) {}

    [[nodiscard]] Steps steps() const { return {wantedMetres, glitchMetres / 6, wantedMetres / 10}; }
    [[nodiscard]] PlantRules plants() const { return {0.16F * wantedMetres, steps().plantMetres}; }
    [[nodiscard]] ResidualRules residuals(float bodyShare) const {
        return {glitchMetres, glitchMetres * bodyShare, steps().residualMetres};
    }

    float wantedMetres;
    float aimedMetres;
    float glitchMetres;
};

/// What stays the same through all attempts.
struct Task {
    const MotionSource& source;
    Survey survey;
    Figure figure;
    Settings used;
    float typicalFps = 0;

    /// The squared marker error, summed over all frames, that goes with an RMS error.
    [[nodiscard]] double squaresOf(double metres) const {
        return metres * metres * figure.mass() * static_cast<double>(survey.frameCount);
    }
};

struct Attempt {
    CodedWindows windows;
    std::vector<CodedMotion> motions;
    double rmsMm = INFINITY;
    std::size_t bytes = 0;
};

/// Its windows are cut and its bases found. What is left is the step.
struct Draft {
    Tolerances tolerances;
    int windowFrames = 0;
    std::vector<CodedMotion> motions = {};
    std::unique_ptr<WindowCoder> coder = nullptr;
};

Figure figureFor(const MotionSource& source, const Survey& survey, const Settings& settings) {
    try {
        return makeFigure(source, survey, settings);
    } catch (const Error& error) {
        throw Error(source.outline().assetOf(0).file + ": " + error.what());
    }
}

Task makeTask(const MotionSource& source, const Settings& settings, const Work& work) {
    Task task{source, surveyMotions(source, work), {}, settings};
    task.figure = figureFor(source, task.survey, settings);
    for (const MotionFacts& motion : task.survey.motions)
        task.typicalFps +=
            motion.fps * static_cast<float>(motion.frameCount) / static_cast<float>(task.survey.frameCount);

    task.used.plantSpeedMetresPerSecond = settings.plantSpeedMetresPerSecond.value_or(usualPlantSpeed(task.figure));
    task.used.contactBones.emplace();
    for (std::size_t leg = 0; leg < task.figure.legs.size(); ++leg)
        task.used.contactBones->push_back(task.figure.contactName(leg));
    return task;
}

std::vector<FrameSpan> plantedSpans(const Task& task, std::size_t motion, std::size_t leg, const BodyPaths& paths) {
    const auto bones = task.used.plants.find(task.source.nameOf(motion));
    if (bones == task.used.plants.end() || !bones->second.contains(task.figure.contactName(leg)))
        return findPlantedSpans(task.figure, paths, leg, task.survey.motions[motion].fps,
                                *task.used.plantSpeedMetresPerSecond);

    const std::vector<FrameSpan>& spans = bones->second.at(task.figure.contactName(leg));
    for (const FrameSpan& span : spans) {
        if (span.first >= span.last || span.last >= paths.frameCount)
            throw Error(task.source.outline().assetOf(motion).file + ": '" + task.figure.contactName(leg) +
                        "' cannot be planted from frame " + std::to_string(span.first) + " to " +
                        std::to_string(span.last) + " of '" + task.source.nameOf(motion) + "', whose frames are 0 to " +
                        std::to_string(paths.frameCount - 1));
    }
    return spans;
}

/// A cubic follows a person to a centimetre for about 0.4 seconds, and to less for less time.
int usualWindowFrames(const Task& task, float errorMetres) {
    const double seconds = 0.4 * std::pow(errorMetres / (0.006 * std::max(task.figure.sizeMetres, 0.01F)), 0.4);
    return static_cast<int>(
        std::clamp<double>(std::round(std::min(seconds, 1.0) * task.typicalFps), 16, maxWindowFrames));
}

Draft makeDraft(const Task& task, double strictness, const Work& work) {
    const Settings& settings = task.used;
    Draft draft{Tolerances(settings.rmsMm, strictness)};
    const Tolerances& tolerances = draft.tolerances;
    const double rmsMetres = tolerances.aimedMetres;
    draft.windowFrames = settings.windowFrames.value_or(usualWindowFrames(task, tolerances.aimedMetres));
    // One more window must save this share of the error that the longest would be allowed.
    constexpr double priceShare = 0.18;
    const double price =
        rmsMetres * rmsMetres * task.figure.mass() * priceShare * usualWindowFrames(task, tolerances.aimedMetres);
    const WindowRules rules{static_cast<std::size_t>(draft.windowFrames), price, 8 * tolerances.wantedMetres,
                            tolerances.steps().placeMetres};
    draft.motions.resize(task.source.motionCount());
    std::vector<std::vector<Window>> windows(draft.motions.size());
    task.source.forEach(stageOf(work, 0, 0.3), [&](std::size_t index, const Clip& clip) {
        const BodyPaths paths(task.figure, clip.poses);
        CodedMotion& motion = draft.motions[index];
        motion.name = task.source.nameOf(index);
        motion.header = {{static_cast<std::uint32_t>(clip.frameCount), clip.fps, clip.lastIntervalFrames},
                         static_cast<std::uint16_t>(task.figure.restPoseOfMotion[index]),
                         static_cast<std::uint16_t>(std::clamp(std::round(fadeSeconds * clip.fps), 1.0, 1000.0)),
                         originOf(paths)};
        windows[index] = cutIntoWindows(task.figure, paths, motion.header.origin, rules);
        for (std::size_t leg = 0; leg < task.figure.legs.size(); ++leg)
            std::ranges::move(codePlants(task.figure, paths, motion.header.origin, leg,
                                         plantedSpans(task, index, leg, paths), tolerances.plants()),
                              std::back_inserter(motion.plants));
    });

    std::vector<const Window*> all;
    for (std::size_t index = 0; index < windows.size(); ++index) {
        draft.motions[index].firstWindow = all.size();
        for (const Window& window : windows[index]) {
            all.push_back(&window);
            draft.motions[index].windows.push_back(window.frames);
        }
    }
    const auto truncating =
        settings.thresholdMm ? std::optional(task.squaresOf(*settings.thresholdMm / 1000)) : std::nullopt;
    draft.coder = std::make_unique<WindowCoder>(
        all, TrainingRules{task.squaresOf(rmsMetres) * quantizingShare, truncating, settings.clusterCount},
        stageOf(work, 0.3, 1));
    return draft;
}

/// A motion as the runtime plays it, before it is in a pack.
class TrialMotion {
public:
    TrialMotion(const LoadedDatabase& shared, std::vector<std::uint8_t> bytes, runtime::Finishing finishing)
        : bytes_(std::move(bytes)), player_(shared.database(), open(shared), finishing) {}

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

/// Adds what depends on how the windows decode: residuals for the glitches, and then the edges of the plants.
void finishMotion(const Task& task, const Tolerances& tolerances, const DatabaseWriter& writer,
                  const LoadedDatabase& shared, const Clip& clip, CodedMotion& motion) {
    constexpr runtime::Finishing unplanted{true, false};
    const BodyPaths original(task.figure, clip.poses);
    // An error at a hand is the sum of those along its arm. Where leaving each body this share is not enough, the next
    // round leaves less.
    for (const float share : {0.5F, 0.3F, 0.15F}) {
        const BodyPaths decoded(task.figure,
                                TrialMotion(shared, writer.motionBytes(motion), unplanted)->sampleAllFrames());
        if (!addResiduals(task.figure, original, decoded, tolerances.residuals(share), motion.residuals))
            break;
    }

    TrialMotion mended(shared, writer.motionBytes(motion), unplanted);
    std::vector<Transform> pose(clip.boneCount);
    const auto footAt = [&](std::size_t leg, std::size_t frame) {
        mended->samplePose({static_cast<std::uint32_t>(frame)}, pose);
        return BodyPaths(task.figure, pose).at(0, task.figure.legs[leg].foot);
    };
    codeEdges(task.figure, tolerances.steps().plantMetres, footAt, motion.plants);
}

Attempt attempt(const Task& task, const Draft& draft, float step, const Work& work) {
    Attempt result{draft.coder->code(step, work), draft.motions};
    const DatabaseWriter writer(task.figure, draft.coder->bases(), result.windows, draft.tolerances.steps(),
                                draft.motions);
    const LoadedDatabase shared{LoadedPack(writer.pack({}))};
    std::vector<RootMeanSquare> errorsMm(result.motions.size());
    task.source.forEach(work, [&](std::size_t index, const Clip& clip) {
        finishMotion(task, draft.tolerances, writer, shared, clip, result.motions[index]);
        const std::vector<Transform> decoded =
            TrialMotion(shared, writer.motionBytes(result.motions[index]), {})->sampleAllFrames();
        errorsMm[index] = measureMotion(task.source.rigOf(index), clip, decoded, {}).errors.rmsMm;
    });
    RootMeanSquare all;
    for (const RootMeanSquare& motion : errorsMm)
        all.add(motion);
    result.rmsMm = all.value();
    result.bytes =
        DatabaseWriter(task.figure, draft.coder->bases(), result.windows, draft.tolerances.steps(), result.motions)
            .pack(result.motions)
            .size();
    return result;
}

/// The smaller of two that keep within the error, or else the one that comes nearer.
bool isBetter(const Attempt& attempt, const Attempt& other, double wantedMm) {
    return other.rmsMm <= wantedMm ? attempt.rmsMm <= wantedMm && attempt.bytes < other.bytes
                                   : attempt.rmsMm < other.rmsMm;
}

Attempt searchStep(const Task& task, const Draft& draft, const Work& work) {
    constexpr int mostAttempts = 5;
    constexpr double closeEnough = 0.99;
    const double wantedMm = task.used.rmsMm;
    const double usualStep = draft.coder->usualStep();
    Attempt best;
    double step = usualStep;
    // The error grows about as this power of the step, until two attempts say better.
    double power = 0.5;
    std::optional<std::pair<double, double>> before;
    for (int index = 0; index < mostAttempts; ++index) {
        // Most searches end early, so the early attempts get most of the progress.
        Attempt tried = attempt(task, draft, static_cast<float>(step),
                                stageOf(work, 1 - std::pow(0.6, index), 1 - std::pow(0.6, index + 1)));
        const double rmsMm = std::max(tried.rmsMm, 1e-9);
        if (index == 0 || isBetter(tried, best, wantedMm))
            best = std::move(tried);
        if (best.rmsMm <= wantedMm && best.rmsMm >= wantedMm * closeEnough)
            break;

        if (before)
            power = std::clamp(std::log(rmsMm / before->second) / std::log(step / before->first), 0.15, 1.0);
        before = {step, rmsMm};
        // Each miss aims lower, so that the search ends inside the limit.
        const double aimMm = wantedMm * (best.rmsMm <= wantedMm ? 0.996 : 1 - 0.004 * std::pow(2.5, index));
        const double next = std::clamp(step * std::pow(aimMm / rmsMm, 1 / power), usualStep / 2, usualStep * 3);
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

CompressedDatabase finish(const Task& task, const Draft& draft, const Attempt& chosen, const Work& work) {
    const Bases& bases = draft.coder->bases();
    ByteShares bytes;
    const DatabaseWriter writer(task.figure, bases, chosen.windows, draft.tolerances.steps(), chosen.motions);
    CompressedDatabase result{LoadedDatabase(LoadedPack(writer.pack(chosen.motions, &bytes)))};
    result.bytes = bytes;
    result.used = task.used;
    result.used.thresholdMm = task.used.thresholdMm.value_or(1000 * std::sqrt(bases.lostSquares / task.squaresOf(1)));
    result.used.windowFrames = draft.windowFrames;
    result.used.clusterCount = static_cast<int>(bases.clusterEnds.size());
    result.clusters = describeClusters(bases, chosen.windows);
    result.warnings = task.survey.warnings;
    warnOfStrayPlants(task, result.warnings);
    result.frameCount = task.survey.frameCount;
    result.movingBoneCount = task.figure.bodies.size();
    const auto translating = static_cast<std::size_t>(std::ranges::count(task.figure.bodies, 1, &Body::translates));
    result.channelBytes = result.frameCount * (task.figure.rig.bones.size() + translating) * 3 * sizeof(float);

    const runtime::MotionDatabase& database = result.loaded.database();
    result.motionErrors.resize(task.source.motionCount());
    task.source.forEach(work, [&](std::size_t index, const Clip& clip) {
        const runtime::Motion& motion = result.loaded.motions()[index];
        result.motionErrors[index] =
            measureMotion(task.source.rigOf(index), clip, MotionPlayer(database, motion).sampleAllFrames(),
                          plantedBones(database, motion), task.source.outline().meshOf(index))
                .errors;
        result.motionErrors[index].worstMotion = index;
    });
    for (std::size_t index = 0; index < result.motionErrors.size(); ++index) {
        result.errors.add(result.motionErrors[index]);
        result.durationSeconds += result.loaded.motions()[index].durationSeconds();
    }
    return result;
}

} // namespace

CompressedDatabase compressDatabase(const MotionSource& source, const Settings& settings, const Work& work) {
    const Task task = makeTask(source, settings, stageOf(work, 0, 0.08));
    Draft draft = makeDraft(task, 1, stageOf(work, 0.08, 0.45));
    Attempt best = searchStep(task, draft, stageOf(work, 0.45, 0.8));

    // Where the step alone cannot reach the error, windows and bases are made again.
    constexpr int mostRedrafts = 4;
    double strictness = 1;
    double rmsMm = best.rmsMm;
    std::optional<double> passing;
    std::optional<double> failing;
    for (int redraft = 0; redraft < mostRedrafts; ++redraft) {
        const bool isWithin = best.rmsMm <= settings.rmsMm;
        // Nothing should make up for a threshold that was set by hand.
        if (isWithin ? best.rmsMm > settings.rmsMm * 0.95 : settings.thresholdMm.value_or(0) > settings.rmsMm * 0.7)
            break;
        (rmsMm <= settings.rmsMm ? passing : failing) = strictness;
        strictness = passing && failing ? std::sqrt(*passing * *failing)
                     : failing          ? strictness / 2
                                        : strictness * std::min(2.0, settings.rmsMm / std::max(rmsMm, 1e-9));
        const Work stage = stageOf(work, 0.8 + 0.04 * redraft, 0.84 + 0.04 * redraft);
        Draft next = makeDraft(task, strictness, stageOf(stage, 0, 0.5));
        Attempt tried = searchStep(task, next, stageOf(stage, 0.5, 1));
        rmsMm = tried.rmsMm;
        if (isBetter(tried, best, settings.rmsMm)) {
            draft = std::move(next);
            best = std::move(tried);
        }
    }
    return finish(task, draft, best, stageOf(work, 0.96, 1));
}

} // namespace posepress::database
