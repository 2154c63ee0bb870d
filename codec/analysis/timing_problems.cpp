#include "codec/analysis/timing_problems.h"

#include "codec/clip/seen/body.h"
#include "codec/clip/seen/seen_error.h"
#include "codec/skeletal/overrides.h"

namespace posepress {
namespace {

Problem worstAtAnyTime(ProblemKind kind, const Decoding& decoding, const Playing& wanted, const Playing& played,
                       const Work& work) {
    const Clip& clip = decoding.original;
    const std::vector<double> shellsMetres = shellDistancesMetres(decoding.rig, decoding.settings);
    const std::shared_ptr<const Body> body =
        decoding.settings.measure == Measure::Seen ? bodyOf(decoding.rig, clip) : nullptr;
    const SeenGauge gauge{decoding.rig, clip, wanted, played, shellsMetres, body.get()};
    const ErrorSummary worst = summarize(gauge.measure(work));
    const double seconds = gauge.worstSecondsNear(worst.worstFrame, worst.worstRow);
    return {kind, worst.worstRow, clip.timing().locate(seconds, runtime::Playback::Clamp), worst.maxMm};
}

} // namespace

Problem worstBetweenFrames(const Decoding& decoding, const Work& work) {
    return worstAtAnyTime(ProblemKind::BetweenFrames, decoding, playingFrames(decoding.original),
                          playingPack(decoding.decoded), work);
}

Problem worstResampling(const Decoding& decoding, const Work& work) {
    return worstAtAnyTime(ProblemKind::Resampling, decoding, playingSource(decoding.rig, decoding.original),
                          playingFrames(decoding.original), work);
}

} // namespace posepress
