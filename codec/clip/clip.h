#pragma once

#include "codec/clip/source_clip.h"

#include <posepress/format/frame_table.h>
#include <posepress/format/frame_timing.h>

#include <memory>
#include <span>

namespace posepress {

class Body;
using runtime::format::FrameMark;
using runtime::format::FrameTiming;

/// What a clip stands for, beyond its frames.
struct ClipOrigin {
    /// Null if the frames are all there is.
    std::shared_ptr<const SourceClip> source = nullptr;
    /// Null for a stand-in body.
    std::shared_ptr<const Body> body = nullptr;
    /// The user chose the rate, so codecs keep to the frames even where those miss the source.
    bool hasForcedRate = false;
    /// Null unless the clip is additive. Its frames and its source are then differences from this: see additive.h.
    std::shared_ptr<const SourceClip> base = nullptr;
};

/// An animation as frames. Figures and error maps go by those at a fixed rate; codecs may store others.
struct Clip {
    std::string name;
    float fps = 30;
    /// The time between the last two frames, above 0 and at most 1, for a clip that ends between samples.
    float lastIntervalFrames = 1;
    std::size_t frameCount = 0;
    std::size_t boneCount = 0;
    std::size_t morphCount = 0;
    /// Local transforms, frame after frame. Each rotation has unit length and the sign nearest to the frame before.
    std::vector<Transform> poses;
    std::vector<float> weights;
    /// Tracks that hold each frame until the next.
    std::vector<Track> steppedTracks;
    /// Empty for frames at the fixed rate. Otherwise frames lie evenly from each of these to the next.
    std::vector<FrameMark> marks;
    ClipOrigin origin;

    /// Of the fixed rate.
    [[nodiscard]] FrameTiming timing() const {
        return {static_cast<std::uint32_t>(frameCount), fps, lastIntervalFrames};
    }

    [[nodiscard]] double frameSeconds(std::size_t frame) const;
    [[nodiscard]] double durationSeconds() const { return frameSeconds(frameCount - 1); }

    [[nodiscard]] std::span<const Transform> pose(std::size_t frame) const {
        return std::span(poses).subspan(frame * boneCount, boneCount);
    }
    [[nodiscard]] std::span<Transform> pose(std::size_t frame) {
        return std::span(poses).subspan(frame * boneCount, boneCount);
    }
};

/// Where a clip that may store other frames is at the time of a playhead among these.
[[nodiscard]] runtime::Playhead sameTimeIn(const runtime::Clip& clip, const FrameTiming& timing,
                                           runtime::Playhead playhead);

} // namespace posepress
