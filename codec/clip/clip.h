#pragma once

#include "codec/clip/rig.h"

#include <span>

namespace posepress {

/// An animation sampled at a fixed rate: what codecs encode, and the original that errors are measured against.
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

    [[nodiscard]] double frameSeconds(std::size_t frame) const;
    [[nodiscard]] double durationSeconds() const { return frameSeconds(frameCount - 1); }

    [[nodiscard]] std::span<const Transform> pose(std::size_t frame) const {
        return std::span(poses).subspan(frame * boneCount, boneCount);
    }
    [[nodiscard]] std::span<Transform> pose(std::size_t frame) {
        return std::span(poses).subspan(frame * boneCount, boneCount);
    }
};

} // namespace posepress
