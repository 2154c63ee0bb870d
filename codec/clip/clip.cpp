#include "codec/clip/clip.h"

#include <algorithm>

namespace posepress {

double Clip::frameSeconds(std::size_t frame) const {
    const auto number = static_cast<std::uint32_t>(frame);
    if (marks.empty())
        return timing().frameSeconds(number);
    const auto next = std::ranges::upper_bound(marks, number, {}, &FrameMark::frame);
    return next == marks.end() ? marks.back().seconds : secondsBetween(*(next - 1), *next, number);
}

runtime::Playhead sameTimeIn(const runtime::Clip& clip, const FrameTiming& timing, runtime::Playhead playhead) {
    if (clip.hasEvenFrames() && clip.frameCount() == timing.frameCount)
        return playhead;
    return clip.locate(std::lerp(timing.frameSeconds(playhead.frame), timing.frameSeconds(playhead.frame + 1),
                                 double{playhead.blend}));
}

} // namespace posepress
