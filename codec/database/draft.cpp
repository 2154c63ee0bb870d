#include "codec/database/draft.h"

#include "codec/core/error.h"
#include "codec/database/finish_motion.h"
#include "codec/database/planted_spans.h"

#include <algorithm>

namespace posepress::database {

using namespace runtime::format::motion;

namespace {

constexpr double fadeSeconds = 0.12;
/// Of the squared error. The rest goes to cubics that do not quite fit, and to making bones rigid.
constexpr double quantizingShare = 0.6;

Anatomy anatomyFor(const MotionSource& source, const Survey& survey, const Settings& settings) {
    try {
        return makeAnatomy(source, survey, settings);
    } catch (const Error& error) {
        throw Error(source.outline().assetOf(0).file + ": " + error.what());
    }
}

std::vector<FrameSpan> plantedSpans(const Task& task, std::size_t motion, std::size_t leg, const BodyPaths& paths) {
    const auto bones = task.used.plants.find(task.source.nameOf(motion));
    if (bones == task.used.plants.end() || !bones->second.contains(task.anatomy.contactName(leg)))
        return findPlantedSpans(task.anatomy, paths, leg, task.survey.motions[motion].fps,
                                {*task.used.plantSpeedMetresPerSecond, task.used.wobbleSeconds});

    const std::vector<FrameSpan>& spans = bones->second.at(task.anatomy.contactName(leg));
    for (const FrameSpan& span : spans) {
        if (span.first >= span.last || span.last >= paths.frameCount)
            throw Error(task.source.outline().assetOf(motion).file + ": '" + task.anatomy.contactName(leg) +
                        "' cannot be planted from frame " + std::to_string(span.first) + " to " +
                        std::to_string(span.last) + " of '" + task.source.nameOf(motion) + "', whose frames are 0 to " +
                        std::to_string(paths.frameCount - 1));
    }
    return spans;
}

/// A cubic follows a person to a centimetre for about 0.4 seconds, and to less for less time.
int usualWindowFrames(const Task& task, float errorMetres) {
    const double seconds = 0.4 * std::pow(errorMetres / (0.006 * std::max(task.anatomy.sizeMetres, 0.01F)), 0.4);
    return static_cast<int>(
        std::clamp<double>(std::round(std::min(seconds, 1.0) * task.typicalFps), 16, maxWindowFrames));
}

Errors sumOf(std::span<const Errors> parts) {
    Errors all;
    for (const Errors& part : parts)
        all.add(part);
    return all;
}

} // namespace

Task makeTask(const MotionSource& source, const Settings& settings, const Work& work) {
    Task task{source, surveyMotions(source, work), {}, settings};
    task.anatomy = anatomyFor(source, task.survey, settings);
    for (const MotionFacts& motion : task.survey.motions)
        task.typicalFps +=
            motion.fps * static_cast<float>(motion.frameCount) / static_cast<float>(task.survey.frameCount);

    task.used.plantSpeedMetresPerSecond = settings.plantSpeedMetresPerSecond.value_or(usualPlantSpeed(task.anatomy));
    task.used.contactBones.emplace();
    for (std::size_t leg = 0; leg < task.anatomy.legs.size(); ++leg)
        task.used.contactBones->push_back(task.anatomy.contactName(leg));
    return task;
}

Draft makeDraft(const Task& task, double strictness, const Work& work) {
    const Settings& settings = task.used;
    Draft draft{Tolerances(settings, strictness)};
    const Tolerances& tolerances = draft.tolerances;
    const double rmsMetres = tolerances.aimedMetres;
    draft.windowFrames = settings.windowFrames.value_or(usualWindowFrames(task, tolerances.aimedMetres));
    // One more window must save this share of the error that the longest would be allowed.
    constexpr double priceShare = 0.18;
    const double price =
        rmsMetres * rmsMetres * task.anatomy.mass() * priceShare * usualWindowFrames(task, tolerances.aimedMetres);
    const WindowRules rules{static_cast<std::size_t>(draft.windowFrames), price, 8 * tolerances.wantedMetres,
                            tolerances.steps().placeMetres};
    draft.motions.resize(task.source.motionCount());
    std::vector<std::vector<Window>> windows(draft.motions.size());
    task.source.forEach(stageOf(work, 0, 0.3), [&](std::size_t index, const Clip& clip) {
        const BodyPaths paths(task.anatomy, clip.poses);
        CodedMotion& motion = draft.motions[index];
        motion.name = task.source.nameOf(index);
        motion.header = {{static_cast<std::uint32_t>(clip.frameCount), clip.fps, clip.lastIntervalFrames},
                         static_cast<std::uint16_t>(task.anatomy.restPoseOfMotion[index]),
                         static_cast<std::uint16_t>(std::clamp(std::round(fadeSeconds * clip.fps), 1.0, 1000.0)),
                         originOf(paths)};
        windows[index] = cutIntoWindows(task.anatomy, paths, motion.header.origin, rules);
        for (std::size_t leg = 0; leg < task.anatomy.legs.size(); ++leg)
            std::ranges::move(codePlants(task.anatomy, paths, motion.header.origin, leg,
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

Attempt attempt(const Task& task, const Draft& draft, float step, const Work& work) {
    Attempt result{draft.coder->code(step, work), draft.motions};
    const Trial trial(task, draft, result.windows);
    std::vector<Errors> errors(result.motions.size());
    task.source.forEach(work, [&](std::size_t index, const Clip& clip) {
        errors[index] = trial.finishMotion(index, clip, result.motions[index], work);
    });
    const Errors all = sumOf(errors);
    result.rmsMm = all.rmsMm.value();
    result.worstMm = all.worstMm;
    result.bytes =
        DatabaseWriter(task.anatomy, draft.coder->bases(), result.windows, draft.tolerances.steps(), result.motions)
            .pack(result.motions)
            .size();
    return result;
}

double sampleErrorMm(const Task& task, const Draft& draft, float step, std::size_t n, const Work& work) {
    const CodedWindows windows = draft.coder->code(step, work);
    const Trial trial(task, draft, windows);
    std::vector<Errors> errors((draft.motions.size() + n - 1) / n);
    parallelFor(errors.size(), work, [&](std::size_t sample, const Work&) {
        CodedMotion motion = draft.motions[sample * n];
        errors[sample] = trial.finishMotion(sample * n, *task.source.clip(sample * n), motion, work);
    });
    return sumOf(errors).rmsMm.value();
}

} // namespace posepress::database
