#include "codec/pipeline/clips/pack_analysis.h"

#include "codec/analysis/error_modes.h"

#include <algorithm>

namespace posepress {
namespace {

ClipAnalysis analyzeClip(const PackPlan& plan, std::size_t index, ResultCache& cache, const Work& work) {
    const Rig& rig = plan.library->assetOf(index).rig;
    const CompressionSettings settings = plan.settingsOf(index);
    const Clip clip = plan.library->sample(index);
    const CompressedClip result = ClipEncoder{*plan.library, cache}.compress(index, settings, work, clip);
    const Decoding decoding{rig, clip, result.player(), settings};

    ClipAnalysis analysis;
    analysis.isOverTolerance = isOverTolerance(rig, result.figures, settings);
    analysis.problems = findProblems(decoding, result.errors, work);
    const AngleMap turns = measureRotationError(decoding, work);
    analysis.worstTurnsDegrees = worstOfEachRow(turns.errorsDegrees, turns.rowCount);
    if (!plan.library->meshOf(index).vertices.empty())
        analysis.worstSkinErrorsMm = worstOfEachRow(measureSkinError(decoding, work).errorsMm, result.errors.rowCount);
    if (const ErrorSummary& error = result.figures.error; error.worstRow < rig.bones.size())
        analysis.blames = blameAncestors(decoding, error.worstRow, error.worstFrame);
    analysis.bytes = byteUse(rig, result.figures);
    analysis.overview = shortened(result.errors, overviewFrames);
    return analysis;
}

} // namespace

PackAnalysis analyzePack(const PackPlan& plan, ResultCache& cache, const Work& work) {
    std::vector<ClipAnalysis> clips(plan.clips.size());
    forEachClip(plan, work, [&](std::size_t place, const Work& inner) {
        clips[place] = analyzeClip(plan, plan.clips[place], cache, inner.quiet());
    });
    return {compressPack(plan, cache, work.quiet()), std::move(clips)};
}

std::vector<std::vector<TradeoffPoint>> measureCurves(const PackPlan& plan, ResultCache& cache, const Work& work) {
    std::vector<std::vector<TradeoffPoint>> curves(plan.clips.size());
    const ClipEncoder encoder{*plan.library, cache};
    forEachClip(plan, work, [&](std::size_t place, const Work& inner) {
        const Clip clip = plan.library->sample(plan.clips[place]);
        CompressionSettings settings = plan.settingsOf(plan.clips[place]);
        for (const CodecInfo& codec : codecs()) {
            settings.codec = codec.codec;
            for (const CompressionSettings& step : tradeoffSettings(settings)) {
                if (auto point =
                        tradeoffPoint(step, encoder.encode(plan.clips[place], step, inner.quiet(), &clip)->figures))
                    curves[place].push_back(std::move(*point));
            }
        }
    });
    return curves;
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
