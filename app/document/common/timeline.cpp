#include "app/document/common/timeline.h"

#include <algorithm>

namespace posepress {

Timeline Timeline::ofClip(const std::shared_ptr<const runtime::Clip>& clip) {
    return {clip->frameCount(), clip->durationSeconds(),
            [clip](std::size_t frame) { return clip->frameSeconds(static_cast<std::uint32_t>(frame)); },
            [clip](double seconds) { return clip->locate(seconds); }};
}

Timeline Timeline::ofTiming(const runtime::format::FrameTiming& timing) {
    return {timing.frameCount, timing.durationSeconds(),
            [timing](std::size_t frame) { return timing.frameSeconds(static_cast<std::uint32_t>(frame)); },
            [timing](double seconds) { return timing.locate(seconds, runtime::Playback::Clamp); }};
}

Timeline Timeline::ofFrames(std::vector<double> startSeconds, double durationSeconds) {
    if (startSeconds.empty())
        return {};
    const auto starts = std::make_shared<const std::vector<double>>(std::move(startSeconds));
    const auto locate = [starts](double seconds) {
        const auto next = std::upper_bound(starts->begin() + 1, starts->end(), seconds);
        const double start = *(next - 1);
        const double blend = next == starts->end() || seconds <= start ? 0 : (seconds - start) / (*next - start);
        return runtime::Playhead{static_cast<std::uint32_t>(next - starts->begin() - 1), static_cast<float>(blend)};
    };
    return {starts->size(), durationSeconds, [starts](std::size_t frame) { return starts->at(frame); }, locate};
}

} // namespace posepress
