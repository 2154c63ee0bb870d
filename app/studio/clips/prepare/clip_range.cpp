#include "app/studio/clips/prepare/clip_range.h"

#include "app/document/clips/comparison.h"
#include "app/document/common/playback_clock.h"

namespace posepress {

ClipRange::ClipRange(const Comparison& comparison, PlaybackClock& clock, QObject* parent)
    : QObject(parent), comparison_(comparison), clock_(clock) {}

void ClipRange::showClip() {
    const SampledClip* sampled = comparison_.sampled().get();
    const FrameTiming timing = sampled ? sampled->clip.timing() : FrameTiming{1, 30, 1};
    const bool isSame = sampled && sampled->choice.index == clip_ && timing.frameCount == timing_.frameCount;
    clip_ = sampled ? sampled->choice.index : 0;
    timing_ = timing;
    setFrames(isSame ? frames_ : FrameRange{0, lastFrame()});
}

std::optional<double> ClipRange::toSeconds() const {
    return frames_.last == lastFrame() ? std::nullopt : std::optional(secondsOf(frames_.last));
}

double ClipRange::secondsOf(std::size_t frame) const {
    return timing_.frameSeconds(static_cast<std::uint32_t>(std::min(frame, lastFrame())));
}

double ClipRange::frameOf(double seconds) const {
    const runtime::Playhead playhead = timing_.locate(seconds, runtime::Playback::Clamp);
    return playhead.frame + double{playhead.blend};
}

void ClipRange::setFrames(FrameRange frames) {
    frames_.last = std::min(std::max<std::size_t>(frames.last, 1), lastFrame());
    frames_.first = std::min(frames.first, std::max<std::size_t>(frames_.last, 1) - 1);
    clock_.setPlayedFrames(frames_.first, frames_.last);
    emit changed();
}

void ClipRange::setFirst(std::size_t frame) {
    setFrames({frame, frame < frames_.last ? frames_.last : lastFrame()});
}

void ClipRange::setLast(std::size_t frame) {
    setFrames({frame > frames_.first ? frames_.first : 0, frame});
}

} // namespace posepress
