#include "codec/skeletal/compress.h"

#include "codec/clip/track_samples.h"
#include "codec/core/error.h"
#include "codec/skeletal/pack_writer.h"

#include <posepress/format/pack.h>

#include <chrono>
#include <sstream>

namespace posepress {
namespace {

struct MeasuredClip {
    PackClip encoded;
    CompressedClip result;
};

std::size_t movingRawBytes(const Rig& rig, const Clip& clip) {
    std::size_t floats = 0;
    for (const Track track : allTracks(rig))
        floats += isStill(rangeOf(samplesOf(clip, track))) ? 0 : componentCount(track.channel);
    return floats * sizeof(float) * clip.frameCount;
}

MeasuredClip encodeAndMeasure(const Rig& rig, const Clip& clip, const CompressionSettings& settings, const Work& work) {
    validate(settings);
    const auto start = std::chrono::steady_clock::now();
    EncodedTracks tracks = codecInfo(settings.codec).encode(rig, clip, settings, work);
    const std::chrono::duration<double> encodeTime = std::chrono::steady_clock::now() - start;

    PackClip encoded(rig, clip, settings.codec, std::move(tracks.bytes));
    LoadedPack pack(writePack({&encoded, 1}));
    ErrorMap errors = measureError(rig, clip, pack.clips().front(), shellDistancesMetres(rig, settings), work.quiet());
    ClipFigures figures{.name = clip.name,
                        .frameCount = clip.frameCount,
                        .fps = clip.fps,
                        .durationSeconds = clip.durationSeconds(),
                        .bytes = pack.pack().clipSizeBytes(0),
                        .rawBytes = clip.poses.size() * sizeof(Transform) + clip.weights.size() * sizeof(float),
                        .movingRawBytes = movingRawBytes(rig, clip),
                        .trackBits = std::move(tracks.trackBits),
                        .error = summarize(errors),
                        .worstErrorsMm = worstOfEachRow(errors.errorsMm, errors.rowCount),
                        .encodeSeconds = encodeTime.count(),
                        .shortfall = tracks.shortfall};
    return {std::move(encoded), {std::move(pack), std::move(errors), std::move(figures)}};
}

MeasuredClip encodeFromLibrary(const PackPlan& recipe, std::size_t clip, const Clip& sampled, const Work& work) {
    const Asset& asset = recipe.library->assetOf(clip);
    try {
        return encodeAndMeasure(asset.rig, sampled, recipe.settingsOf(clip), work);
    } catch (const Error& error) {
        throw Error(asset.file + ": " + error.what());
    }
}

} // namespace

CompressedClip compressClip(const Rig& rig, const Clip& clip, const CompressionSettings& settings, const Work& work) {
    return encodeAndMeasure(rig, clip, settings, work).result;
}

bool isOverTolerance(const Rig& rig, const ClipFigures& figures, const CompressionSettings& settings) {
    const std::vector<double> limitsMm = tolerancesMm(rig, settings);
    return !std::equal(figures.worstErrorsMm.begin(), figures.worstErrorsMm.end(), limitsMm.begin(),
                       std::less_equal<double>());
}

CompressedPack compressPack(const PackPlan& recipe, const Work& work, const ClipVisitor& visit) {
    const std::vector<std::size_t>& clips = recipe.clips;
    if (clips.empty())
        throw Error("there is no clip to compress");
    CompressedPack pack{{}, std::vector<ClipFigures>(clips.size())};
    std::vector<std::optional<PackClip>> finished(clips.size());
    parallelFor(clips.size(), work, [&](std::size_t index, const Work& inner) {
        const Clip sampled = recipe.library->sample(clips[index], recipe.fps);
        MeasuredClip clip = encodeFromLibrary(recipe, clips[index], sampled, inner);
        if (visit)
            visit(index, sampled, clip.result, inner.quiet());
        finished[index] = std::move(clip.encoded);
        pack.clips[index] = std::move(clip.result.figures);
    });

    std::vector<PackClip> encoded;
    encoded.reserve(finished.size());
    for (std::optional<PackClip>& clip : finished)
        encoded.push_back(std::move(*clip));
    pack.bytes = writePack(encoded);
    return pack;
}

std::size_t packOverheadBytes(const PackPlan& recipe) {
    std::vector<PackClip> emptyClips;
    for (const std::size_t clip : recipe.clips) {
        Clip named;
        named.name = recipe.library->source(clip).name;
        emptyClips.emplace_back(recipe.library->assetOf(clip).rig, named, Codec::Raw, std::vector<std::uint8_t>());
    }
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
