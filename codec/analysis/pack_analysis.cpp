#include "codec/analysis/pack_analysis.h"

#include "codec/analysis/error_modes.h"

#include <algorithm>

namespace posepress {
namespace {

ClipAnalysis analyzeClip(const PackPlan& recipe, std::size_t index, const Clip& clip, const CompressedClip& result,
                         const Work& work) {
    const Rig& rig = recipe.library->assetOf(index).rig;
    const CompressionSettings settings = recipe.settingsOf(index);
    const std::vector<double> shellMetres = shellDistancesMetres(rig, settings);
    const Decoding decoding{rig, clip, result.player(), shellMetres};

    ClipAnalysis analysis;
    analysis.isOverTolerance = isOverTolerance(rig, result.figures, settings);
    analysis.problems = findProblems(decoding, result.errors, recipe.library->source(index), work);
    const AngleMap turns = measureRotationError(decoding, work);
    analysis.worstTurnsDegrees = worstOfEachRow(turns.errorsDegrees, turns.rowCount);
    if (const Mesh& mesh = recipe.library->meshOf(index); !mesh.vertices.empty())
        analysis.worstSkinErrorsMm =
            worstOfEachRow(measureSkinError(decoding, mesh, work).errorsMm, result.errors.rowCount);
    if (const ErrorSummary& error = result.figures.error; error.worstRow < rig.bones.size())
        analysis.blames = blameAncestors(decoding, error.worstRow, error.worstFrame);
    analysis.bytes = byteUse(rig, result.figures);
    analysis.overview = shortened(result.errors, overviewFrames);
    return analysis;
}

} // namespace

PackAnalysis analyzePack(const PackPlan& recipe, const Work& work) {
    std::vector<ClipAnalysis> clips(recipe.clips.size());
    CompressedPack pack = compressPack(
        recipe, work, [&](std::size_t place, const Clip& clip, const CompressedClip& result, const Work& inner) {
            clips[place] = analyzeClip(recipe, recipe.clips[place], clip, result, inner);
        });
    return {std::move(pack), std::move(clips)};
}

ErrorMap shortened(const ErrorMap& map, std::size_t frameCount) {
    ErrorMap result{std::min(frameCount, map.frameCount), map.rowCount, {}};
    result.errorsMm.resize(result.frameCount * result.rowCount);
    for (std::size_t frame = 0; frame < map.frameCount; ++frame) {
        float* worstMm = &result.errorsMm[frame * result.frameCount / map.frameCount * map.rowCount];
        for (std::size_t row = 0; row < map.rowCount; ++row)
            worstMm[row] = std::max(worstMm[row], map.atMm(frame, row));
    }
    return result;
}

} // namespace posepress
