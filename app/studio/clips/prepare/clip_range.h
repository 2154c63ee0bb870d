#pragma once

#include "widgets/prepare/range_lane.h"

#include <posepress/format/frame_timing.h>

namespace posepress {

class Comparison;
class PlaybackClock;

/// The frames between the timeline's handles. Playing keeps to them, which previews a trim before it is made.
class ClipRange : public QObject {
    Q_OBJECT

public:
    ClipRange(const Comparison& comparison, PlaybackClock& clock, QObject* parent);

    /// Call it when the comparison has another clip, and the clock its timeline. The same frames keep their range.
    void showClip();

    [[nodiscard]] FrameRange frames() const { return frames_; }
    [[nodiscard]] std::size_t lastFrame() const { return timing_.frameCount - 1; }
    [[nodiscard]] bool isWhole() const { return frames_ == FrameRange{0, lastFrame()}; }
    [[nodiscard]] double fromSeconds() const { return secondsOf(frames_.first); }
    /// Nothing at the clip's end.
    [[nodiscard]] std::optional<double> toSeconds() const;
    [[nodiscard]] double secondsOf(std::size_t frame) const;
    [[nodiscard]] double frameOf(double seconds) const;

    void setFrames(FrameRange frames);
    /// If that passes the other end, the other goes to its end of the clip.
    void setFirst(std::size_t frame);
    void setLast(std::size_t frame);
    void reset() { setFrames({0, lastFrame()}); }

signals:
    void changed();

private:
    const Comparison& comparison_;
    PlaybackClock& clock_;
    std::size_t clip_ = 0;
    runtime::format::FrameTiming timing_{1, 30, 1};
    FrameRange frames_;
};

} // namespace posepress
