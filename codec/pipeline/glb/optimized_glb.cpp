#include "codec/pipeline/glb/optimized_glb.h"

#include "codec/clip/resample.h"
#include "codec/clip/track_samples.h"
#include "codec/io/glb/animated_glb.h"
#include "codec/pipeline/glb/glb_warnings.h"
#include "codec/skeletal/gltf/viewer_gauge.h"

#include <algorithm>
#include <chrono>

namespace posepress {
namespace {

/// Each of the clip's curves, with a key on each frame and on no other time.
SourceClip onFrames(SourceClip source, const Clip& frames) {
    for (Curve& curve : source.curves) {
        curve = {curve.track, isStepped(frames, curve.track) ? Interpolation::Step : Interpolation::Linear, {}, {}};
        for (const TrackValue& value : samplesOf(frames, curve.track)) {
            curve.timesSeconds.push_back(frames.frameSeconds(curve.timesSeconds.size()));
            curve.values.insert(curve.values.end(), value.begin(), value.begin() + componentCount(curve.track.channel));
        }
    }
    return source;
}

/// One clip of a plan, on the character's rig.
struct WantedClip {
    WantedClip(const GlbCharacter& character, const Library& library, std::size_t clip) {
        const auto source = std::make_shared<const SourceClip>(character.follow(library, clip));
        whole = resample(character.rig, *source, library.forcedFps(clip));
        whole.origin = {source, character.body};
        if (library.forcedFps(clip)) {
            resampled = whole;
            resampled->origin.source = std::make_shared<const SourceClip>(onFrames(*source, whole));
        }
    }

    /// What the tolerance holds against.
    [[nodiscard]] const Clip& given() const { return resampled ? *resampled : whole; }

    Clip whole;
    std::optional<Clip> resampled;
};

GlbClip measureClip(const Rig& rig, const WantedClip& wanted, SourceClip played, const CompressionSettings& settings,
                    const Work& work) {
    const ViewerGauge gauge(rig, wanted.given(), settings);
    GlbClip clip{std::move(played), {}, {}};
    clip.errors = gauge.errors(clip.played, work);
    ClipFigures& figures = clip.figures;
    figures.codecErrorsMm = worstOfEachRow(clip.errors.errorsMm, clip.errors.rowCount);
    clip.missesTolerance = !std::ranges::equal(figures.codecErrorsMm, gauge.limitsMm(), std::less_equal<double>());
    if (wanted.resampled) {
        const ViewerGauge againstSource(rig, wanted.whole, settings);
        clip.errors = againstSource.errors(clip.played, work);
        figures.resamplingErrorMm = summarize(againstSource.errors(*wanted.resampled->origin.source, work)).maxMm;
    }
    figures.name = wanted.whole.name;
    figures.frameCount = wanted.whole.frameCount;
    figures.fps = wanted.whole.fps;
    figures.durationSeconds = wanted.whole.durationSeconds();
    figures.error = summarize(clip.errors);
    figures.seenErrorMm = figures.error.maxMm;
    figures.worstErrorsMm = worstOfEachRow(clip.errors.errorsMm, clip.errors.rowCount);
    figures.morphedBones = gauge.morphedBones();
    return clip;
}

} // namespace

double OptimizedGlb::maxErrorMm() const {
    double worstMm = 0;
    for (const GlbClip& clip : clips)
        worstMm = std::max(worstMm, clip.figures.error.maxMm);
    return worstMm;
}

OptimizedGlb optimizeGlb(const GlbCharacter& character, const PackPlan& plan, const GlbSettings& settings,
                         const Work& work) {
    const Library& library = *plan.library;
    const GltfPacking packing = settings.usesMeshopt ? GltfPacking::Meshopt : GltfPacking::Plain;
    const auto write = [&](std::span<const GlbAnimation> animations) {
        return namingFile(character.path, [&] { return writeAnimatedGlb(character, animations, packing); });
    };
    OptimizedGlb glb{write({}).bytes};
    if (!settings.hasAnimation) {
        glb.warnings = characterWarnings(character, plan);
        return glb;
    }

    // Frames are made twice, so that those of only a few clips are held at a time.
    const auto forEachWanted = [&](const Work& stage, const auto& task) {
        forEachClip(plan, stage, [&](std::size_t place, const Work& inner) {
            const std::size_t clip = plan.clips[place];
            validate(plan.settingsOf(clip));
            namingFile(library.assetOf(clip).file,
                       [&] { task(place, WantedClip(character, library, clip), plan.settingsOf(clip), inner); });
        });
    };
    std::vector<std::vector<FittedChannel>> channels(plan.clips.size());
    std::vector<std::chrono::duration<double>> fitTimes(plan.clips.size());
    forEachWanted(stageOf(work, 0, 0.9),
                  [&](std::size_t place, const WantedClip& wanted, const CompressionSettings& own, const Work& inner) {
                      const auto start = std::chrono::steady_clock::now();
                      channels[place] = fitChannels(character.rig, wanted.given(), own, packing, inner);
                      fitTimes[place] = std::chrono::steady_clock::now() - start;
                  });

    std::vector<GlbAnimation> animations;
    for (const std::size_t clip : plan.clips) {
        const SourceClip& source = library.source(clip);
        const bool isOwn = library.assetOf(clip).file == character.path;
        animations.push_back({&source, isOwn ? source.fileAnimation : std::nullopt, channels[animations.size()]});
    }
    AnimatedGlb written = write(animations);
    const std::map<std::size_t, SourceClip> played =
        namingFile(character.path, [&] { return character.readBack(written.bytes); });
    glb.clips.resize(plan.clips.size());
    forEachWanted(stageOf(work, 0.9, 1), [&](std::size_t place, const WantedClip& wanted,
                                             const CompressionSettings& own, const Work& inner) {
        glb.clips[place] = measureClip(character.rig, wanted, played.at(written.places[place]), own, inner);
        glb.clips[place].figures.encodeSeconds = fitTimes[place].count();
    });
    glb.animationBytes = written.bytes.size() - std::min(written.bytes.size(), glb.bytes.size());
    glb.bytes = std::move(written.bytes);
    glb.warnings = animationWarnings(character, plan, glb.clips, written.otherChannelCount);
    return glb;
}

} // namespace posepress
