#include "codec/skeletal/compress.h"

#include "codec/clip/track_samples.h"
#include "codec/core/error.h"
#include "codec/skeletal/seen_judge.h"

#include <posepress/format/pack.h>

#include <algorithm>
#include <chrono>
#include <sstream>

namespace posepress {
namespace {

std::size_t movingRawBytes(const Rig& rig, const Clip& clip) {
    std::size_t floats = 0;
    for (const Track track : allTracks(rig))
        floats += isStill(rangeOf(samplesOf(clip, track))) ? 0 : componentCount(track.channel);
    return floats * sizeof(float) * clip.frameCount;
}

LoadedPack packOf(const Rig& rig, const Clip& clip, const StoredClip& stored) {
    return LoadedPack(writePack({{{rig, clip.name, stored, clip.origin.source.get()}}}));
}

double largestOf(std::span<const float> errors) {
    return errors.empty() ? 0 : std::ranges::max(errors);
}

/// Gives the error map by the chosen measure, and the figures of both.
void measureErrors(const Rig& rig, const Clip& clip, const CompressionSettings& settings,
                   std::optional<ErrorMap> codecSeen, CompressedClip& result, const Work& work) {
    const SeenJudge judge(rig, clip, settings);
    const bool isSeen = settings.measure == Measure::Seen;
    if (!codecSeen && (isSeen || !clip.origin.hasForcedRate))
        codecSeen = judge.codecErrors(result.player(), work);
    ErrorMap seen = clip.origin.hasForcedRate ? judge.errors(result.player(), work) : *codecSeen;
    ErrorMap shell = measureError(rig, clip, result.player(), shellDistancesMetres(rig, settings), work);

    ClipFigures& figures = result.figures;
    figures.measure = settings.measure;
    figures.seenErrorMm = largestOf(seen.errorsMm);
    figures.shellErrorMm = largestOf(shell.errorsMm);
    if (clip.origin.hasForcedRate)
        figures.resamplingErrorMm = largestOf(judge.resamplingErrors(work).errorsMm);
    figures.codecErrorsMm = worstOfEachRow((isSeen ? *codecSeen : shell).errorsMm, shell.rowCount);
    if (isSeen)
        figures.morphedBones = judge.morphedBones();
    result.errors = std::move(isSeen ? seen : shell);
    figures.error = summarize(result.errors);
    figures.worstErrorsMm = worstOfEachRow(result.errors.errorsMm, result.errors.rowCount);
}

} // namespace

double ClipFigures::codecErrorMm() const {
    return largestOf(codecErrorsMm);
}

CompressedClip compressClip(const Rig& rig, const Clip& clip, const CompressionSettings& settings, const Work& work,
                            EncodedClip* kept) {
    validate(settings);
    const auto start = std::chrono::steady_clock::now();
    EncodedTracks tracks = codecInfo(settings.codec).encode(rig, clip, settings, work);
    const std::chrono::duration<double> encodeTime = std::chrono::steady_clock::now() - start;

    CompressedClip result{packOf(rig, clip, tracks.stored), {}, {}};
    ClipFigures& figures = result.figures;
    figures.name = clip.name;
    figures.frameCount = clip.frameCount;
    figures.fps = clip.fps;
    figures.durationSeconds = clip.durationSeconds();
    figures.bytes = result.pack.pack().clipSizeBytes(0);
    figures.rawBytes = clip.poses.size() * sizeof(Transform) + clip.weights.size() * sizeof(float);
    figures.movingRawBytes = movingRawBytes(rig, clip);
    figures.trackBits = std::move(tracks.trackBits);
    figures.storedFrameCount = tracks.stored.frameCount;
    figures.encodeSeconds = encodeTime.count();
    figures.shortfall = tracks.shortfall;
    measureErrors(rig, clip, settings, std::move(tracks.seenErrors), result, work.quiet());
    if (kept != nullptr)
        *kept = {std::move(tracks.stored), figures};
    return result;
}

CompressedClip restoreClip(const Rig& rig, const Clip& clip, const CompressionSettings& settings,
                           const EncodedClip& kept, const Work& work) {
    CompressedClip result{packOf(rig, clip, kept.stored), {}, kept.figures};
    result.figures.name = clip.name;
    result.errors = settings.measure == Measure::Seen
                        ? SeenJudge(rig, clip, settings).errors(result.player(), work.quiet())
                        : measureError(rig, clip, result.player(), shellDistancesMetres(rig, settings), work.quiet());
    return result;
}

bool isOverTolerance(const Rig& rig, const ClipFigures& figures, const CompressionSettings& settings) {
    const std::vector<double> limits = limitsMm(rig, settings, figures.morphedBones);
    return !std::equal(figures.codecErrorsMm.begin(), figures.codecErrorsMm.end(), limits.begin(),
                       std::less_equal<double>());
}

std::size_t packOverheadBytes(const Library& library, std::span<const std::size_t> clips) {
    const StoredClip nothing;
    StoredClip noDifferences;
    noDifferences.isAdditive = true;
    std::vector<PackClip> emptyClips;
    for (const std::size_t clip : clips) {
        const SourceClip& source = library.source(clip);
        emptyClips.push_back(
            {library.assetOf(clip).rig, source.name, source.additive ? noDifferences : nothing, &source});
    }
    return emptyClips.empty() ? 0
                              : writePack(emptyClips).size() - emptyClips.size() * sizeof(runtime::format::ClipHeader);
}

std::string describe(const Rig& rig, const Shortfall& shortfall) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    text << "the tolerance is finer than floats can hold for "
         << (shortfall.row < rig.bones.size() ? "bone '" : "morph target '") << rowName(rig, shortfall.row)
         << "' at frame " << shortfall.frame << ", so far from the origin; " << shortfall.attainableMm
         << " mm can be met";
    return text.str();
}

} // namespace posepress
