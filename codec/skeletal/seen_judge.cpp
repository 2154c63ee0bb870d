#include "codec/skeletal/seen_judge.h"

#include "codec/clip/seen/body.h"

namespace posepress {

SeenJudge::SeenJudge(const Rig& rig, const Clip& clip, const CompressionSettings& settings)
    : rig_(rig), clip_(clip), body_(bodyOf(rig, clip)), shellsMetres_(shellDistancesMetres(rig, settings)),
      source_(playingSource(rig, clip)), given_(clip.origin.hasForcedRate ? playingFrames(clip) : source_) {}

SeenGauge SeenJudge::gauge(const Playing& original, const Playing& decoded) const {
    return {rig_, clip_, original, decoded, shellsMetres_, body_.get()};
}

ErrorMap SeenJudge::errors(const runtime::Clip& decoded, const Work& work) const {
    return gauge(source_, playingPack(decoded)).measure(work);
}

ErrorMap SeenJudge::codecErrors(const runtime::Clip& decoded, const Work& work) const {
    return gauge(given_, playingPack(decoded)).measure(work);
}

void SeenJudge::updateCodecErrors(const runtime::Clip& decoded, std::span<const FrameRun> changed, ErrorMap& errors,
                                  const Work& work) const {
    gauge(given_, playingPack(decoded)).update(changed, errors, work);
}

ErrorMap SeenJudge::resamplingErrors(const Work& work) const {
    return gauge(source_, playingFrames(clip_)).measure(work);
}

double SeenJudge::worstSecondsNear(const runtime::Clip& decoded, std::size_t frame, std::size_t row) const {
    return gauge(source_, playingPack(decoded)).worstSecondsNear(frame, row);
}

MorphedBones SeenJudge::morphedBones() const {
    MorphedBones bones;
    std::ranges::transform(body_->morphs(), std::back_inserter(bones), &Body::Morph::owners);
    return bones;
}

} // namespace posepress
