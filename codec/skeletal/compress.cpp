#include "codec/skeletal/compress.h"

#include "codec/clip/track_samples.h"
#include "codec/core/error.h"

#include <posepress/format/pack.h>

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

CompressedClip decodeAndMeasure(const Rig& rig, const Clip& clip, const CompressionSettings& settings,
                                const StoredClip& stored, const Work& work) {
    LoadedPack pack(writePack({{{rig, clip.name, stored}}}));
    ErrorMap errors = measureError(rig, clip, pack.clips().front(), shellDistancesMetres(rig, settings), work.quiet());
    return {std::move(pack), std::move(errors), {}};
}

} // namespace

CompressedClip compressClip(const Rig& rig, const Clip& clip, const CompressionSettings& settings, const Work& work,
                            EncodedClip* kept) {
    validate(settings);
    const auto start = std::chrono::steady_clock::now();
    EncodedTracks tracks = codecInfo(settings.codec).encode(rig, clip, settings, work);
    const std::chrono::duration<double> encodeTime = std::chrono::steady_clock::now() - start;

    StoredClip stored(clip, settings.codec, std::move(tracks.bytes));
    CompressedClip result = decodeAndMeasure(rig, clip, settings, stored, work);
    const ErrorMap& errors = result.errors;
    result.figures = {.name = clip.name,
                      .frameCount = clip.frameCount,
                      .fps = clip.fps,
                      .durationSeconds = clip.durationSeconds(),
                      .bytes = result.pack.pack().clipSizeBytes(0),
                      .rawBytes = clip.poses.size() * sizeof(Transform) + clip.weights.size() * sizeof(float),
                      .movingRawBytes = movingRawBytes(rig, clip),
                      .trackBits = std::move(tracks.trackBits),
                      .error = summarize(errors),
                      .worstErrorsMm = worstOfEachRow(errors.errorsMm, errors.rowCount),
                      .encodeSeconds = encodeTime.count(),
                      .shortfall = tracks.shortfall};
    if (kept != nullptr)
        *kept = {std::move(stored), result.figures};
    return result;
}

CompressedClip restoreClip(const Rig& rig, const Clip& clip, const CompressionSettings& settings,
                           const EncodedClip& kept, const Work& work) {
    CompressedClip result = decodeAndMeasure(rig, clip, settings, kept.stored, work);
    result.figures = kept.figures;
    result.figures.name = clip.name;
    return result;
}

bool isOverTolerance(const Rig& rig, const ClipFigures& figures, const CompressionSettings& settings) {
    const std::vector<double> limitsMm = tolerancesMm(rig, settings);
    return !std::equal(figures.worstErrorsMm.begin(), figures.worstErrorsMm.end(), limitsMm.begin(),
                       std::less_equal<double>());
}

std::size_t packOverheadBytes(const Library& library, std::span<const std::size_t> clips) {
    const StoredClip nothing;
    std::vector<PackClip> emptyClips;
    for (const std::size_t clip : clips)
        emptyClips.push_back({library.assetOf(clip).rig, library.source(clip).name, nothing});
    return emptyClips.empty() ? 0
                              : writePack(emptyClips).size() - emptyClips.size() * sizeof(runtime::format::ClipHeader);
}

std::string describe(const Rig& rig, const Shortfall& shortfall) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    text << "the tolerance is finer than floats can hold for bone '" << rig.bones[shortfall.bone].name << "' at frame "
         << shortfall.frame << ", so far from the origin; " << shortfall.attainableMm << " mm can be met";
    return text.str();
}

} // namespace posepress
