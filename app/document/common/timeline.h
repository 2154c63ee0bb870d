#pragma once

#include <posepress/clip.h>
#include <posepress/format/frame_timing.h>

#include <functional>
#include <memory>
#include <vector>

namespace posepress {

/// When the frames of an animation fall, whatever it is made of. The default is one frame that takes no time.
struct Timeline {
    std::size_t frameCount = 1;
    double durationSeconds = 0;
    std::function<double(std::size_t)> frameSeconds = [](std::size_t) { return 0.0; };
    std::function<runtime::Playhead(double)> locate = [](double) { return runtime::Playhead{}; };

    [[nodiscard]] static Timeline ofClip(const std::shared_ptr<const runtime::Clip>& clip);
    [[nodiscard]] static Timeline ofTiming(const runtime::format::FrameTiming& timing);
    /// The times rise from 0. The last frame is held until `durationSeconds`.
    [[nodiscard]] static Timeline ofFrames(std::vector<double> startSeconds, double durationSeconds);
};

} // namespace posepress
