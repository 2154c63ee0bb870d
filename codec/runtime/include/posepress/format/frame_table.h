#pragma once

#include <posepress/clip.h>
#include <posepress/format/bytes.h>

/// The times of frames that are not evenly spaced: either a float for each frame, or marks. Between two marks the
/// spacing is even, so a clip that is uneven in one place pays for that place alone.
namespace posepress::runtime::format {

/// A frame's number, then its seconds as a double.
inline constexpr std::size_t frameMarkBytes = sizeof(std::uint32_t) + sizeof(double);

struct FrameMark {
    std::uint32_t frame;
    double seconds;
};

/// The time of a frame from one mark up to the next.
inline double secondsBetween(const FrameMark& first, const FrameMark& next, std::uint32_t frame) noexcept {
    return first.seconds + (next.seconds - first.seconds) * (frame - first.frame) / (next.frame - first.frame);
}

/// Callers often hold time as a float, and so do files. A time this near a frame or a key is on it.
constexpr double roundingSeconds(double seconds) noexcept {
    return 3e-8 + seconds * 0x1p-23;
}

/// Checks the section at the cursor and moves past it.
bool openFrameTable(Cursor& cursor, std::uint32_t frameCount, detail::FrameTable& table) noexcept;
double frameSeconds(const detail::FrameTable& table, std::uint32_t frameCount, std::uint32_t frame) noexcept;
Playhead locate(const detail::FrameTable& table, std::uint32_t frameCount, double seconds, Playback playback) noexcept;

} // namespace posepress::runtime::format
