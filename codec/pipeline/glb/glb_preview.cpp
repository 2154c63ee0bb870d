#include "codec/pipeline/glb/glb_preview.h"

#include "codec/clip/additive.h"
#include "codec/clip/resample.h"

namespace posepress {
namespace {

/// The raw codec follows its source to a share of the tolerance.
LoadedPack packOfCurves(const Rig& rig, SourceClip curves, const Clip& original, double toleranceMm, const Work& work) {
    const bool isAdditive = curves.additive.has_value();
    const auto stored = std::make_shared<const SourceClip>(isAdditive ? differencesOf(rig, curves) : std::move(curves));
    Clip clip = resample(isAdditive ? withNeutralRest(rig) : rig, *stored);
    clip.origin = {stored, original.origin.body, false, original.origin.base};
    const CompressionSettings raw{.codec = Codec::Raw, .toleranceMm = std::max(minToleranceMm, toleranceMm / 20)};
    const StoredClip bytes = codecInfo(Codec::Raw).encode(rig, clip, raw, work).stored;
    return LoadedPack(writePack({{{rig, clip.name, bytes}}}));
}

/// Bones that the character lacks have no error. Those that only it has count for the bone above them.
ErrorMap onRowsOf(const Rig& rig, const ErrorMap& errors, const GlbCharacter& character, const RigLinks& links) {
    std::vector<std::optional<std::size_t>> rows;
    for (const std::optional<BoneLink>& link : links.bones) {
        const int parent = character.rig.bones[rows.size()].parent;
        rows.push_back(link ? link->bone : parent == noParent ? 0 : rows[static_cast<std::size_t>(parent)]);
    }
    for (const std::optional<std::size_t>& morph : links.morphs)
        rows.push_back(morph ? std::optional(rig.bones.size() + *morph) : std::nullopt);

    const std::size_t rowCount = rig.bones.size() + rig.morphs.size();
    ErrorMap map{errors.frameCount, rowCount, std::vector<float>(errors.frameCount * rowCount)};
    for (std::size_t index = 0; index < errors.errorsMm.size(); ++index) {
        if (const std::optional<std::size_t> row = rows[index % errors.rowCount]) {
            float& cell = map.errorsMm[index / errors.rowCount * rowCount + *row];
            cell = std::max(cell, errors.errorsMm[index]);
        }
    }
    return map;
}

} // namespace

CompressedClip previewGlb(const GlbCharacter& character, const Library& library, std::size_t clip,
                          const ClipFigures& original, const CompressionSettings& settings,
                          const GlbSettings& glbSettings, const Work& work) {
    OptimizedGlb glb = optimizeGlb(character, {&library, {clip}, settings}, {glbSettings.usesMeshopt}, work);
    GlbClip& own = glb.clips.front();
    const Rig& rig = library.assetOf(clip).rig;
    const RigLinks& links = character.linksOf(library, clip);

    // The panes add the root motion themselves.
    std::erase_if(own.played.curves, [&](const Curve& curve) {
        return curve.track.channel != Channel::Weight && curve.track.target == character.rootMotionBone;
    });
    SourceClip shown = library.source(clip);
    own.played.durationSeconds = shown.durationSeconds;
    shown.curves = transferClip(own.played, character.rig, rig, reversed(links, rig)).curves;
    const Clip sampled = library.sample(clip);

    CompressedClip result{packOfCurves(rig, std::move(shown), sampled, settings.toleranceMm, work),
                          onRowsOf(rig, own.errors, character, links), original};
    ClipFigures& figures = result.figures;
    figures.bytes = glb.animationBytes;
    figures.trackBits.assign(figures.trackBits.size(), 0);
    ErrorMap shell = measureError(rig, sampled, result.player(), shellDistancesMetres(rig, settings), work);
    figures.seenErrorMm = own.figures.seenErrorMm;
    figures.shellErrorMm = summarize(shell).maxMm;
    figures.measure = settings.measure;
    if (settings.measure == Measure::Shell)
        result.errors = std::move(shell);
    figures.error = summarize(result.errors);
    figures.worstErrorsMm = worstOfEachRow(result.errors.errorsMm, result.errors.rowCount);
    figures.codecErrorsMm =
        onRowsOf(rig, {1, own.errors.rowCount, own.figures.codecErrorsMm}, character, links).errorsMm;
    figures.resamplingErrorMm = own.figures.resamplingErrorMm;
    figures.encodeSeconds = own.figures.encodeSeconds;
    figures.shortfall.reset();
    return result;
}

} // namespace posepress
