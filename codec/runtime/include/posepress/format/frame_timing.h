#pragma once

#include <posepress/clip.h>

#include <cmath>

namespace posepress::runtime::format {

/// When the frames of a clip or a motion fall.
struct FrameTiming {
    std::uint32_t frameCount;
    float framesPerSecond;
    /// The time between the last two frames.
    float lastIntervalFrames;

    bool isValid() const noexcept {
        return frameCount > 0 && std::isnormal(framesPerSecond) && framesPerSecond > 0 && lastIntervalFrames > 0 &&
               lastIntervalFrames <= 1;
    }

    double durationSeconds() const noexcept {
        return frameCount < 2 ? 0.0 : (frameCount - 2 + double{lastIntervalFrames}) / framesPerSecond;
    }

    double frameSeconds(std::uint32_t frame) const noexcept {
        return std::uint64_t{frame} + 1 >= frameCount ? durationSeconds() : frame / double{framesPerSecond};
    }

    Playhead locate(double seconds, Playback playback) const noexcept {
        if (frameCount < 2)
            return {};
        const std::uint32_t lastInterval = frameCount - 2;
        const double end = lastInterval + double{lastIntervalFrames};
        double position = seconds * framesPerSecond;
        if (playback == Playback::Loop)
            position -= std::floor(position / end) * end;
        if (!(position > 0))
            return {};

        // Callers often hold time as a float. A hair short of a frame would show a stepped track's old value.
        const double snapFrames = 1e-6 + position * 0x1p-23;
        if (position + snapFrames >= end)
            return {playback == Playback::Loop ? 0 : frameCount - 1, 0};
        const auto frame = static_cast<std::uint32_t>(position + snapFrames);
        const double past = position - frame;
        if (past <= snapFrames)
            return {frame, 0};
        return {frame, static_cast<float>(frame == lastInterval ? past / lastIntervalFrames : past)};
    }
};

/// The nearest playhead within the frames, with a blend from 0 up to 1.
inline Playhead clamped(Playhead playhead, std::uint32_t frameCount) noexcept {
    if (playhead.frame >= frameCount - 1)
        return {frameCount - 1, 0};
    if (playhead.blend >= 1)
        return {playhead.frame + 1, 0};
    return {playhead.frame, playhead.blend > 0 ? playhead.blend : 0};
}

} // namespace posepress::runtime::format
