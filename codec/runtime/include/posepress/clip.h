#pragma once

#include "decoder.h"
#include "detail/clip_layout.h"
#include "transform.h"

#include <cstdint>

namespace posepress::runtime {

/// The values are stored in packs.
enum class Codec : std::uint8_t { Raw = 0, Quantized = 1, SmallestThree = 2, Adaptive = 3 };

/// What happens to a time outside the clip.
enum class Playback : std::uint8_t { Clamp, Loop };

/// A place in a clip: `blend` of the way, from 0 up to 1, from a stored frame to the next.
struct Playhead {
    std::uint32_t frame = 0;
    float blend = 0;
};

namespace format {
struct ClipAccess;
struct Kernel;
struct ValueRange;
} // namespace format

/// One animation of a pack, from Pack::openClip. A view: the pack's bytes must outlive it.
///
/// Sampling keeps no state and never allocates, so any number of threads may sample one clip, at any times, in any
/// order. A playhead past the end gives the last frame.
class Clip {
public:
    [[nodiscard]] Codec codec() const noexcept { return codec_; }
    [[nodiscard]] std::uint32_t boneCount() const noexcept { return shape_.boneCount; }
    [[nodiscard]] std::uint32_t morphCount() const noexcept { return shape_.morphCount; }
    [[nodiscard]] std::uint32_t restPoseIndex() const noexcept { return restPoseIndex_; }

    [[nodiscard]] std::uint32_t frameCount() const noexcept { return shape_.frameCount; }
    /// The rate at which the clip was made or sampled.
    [[nodiscard]] float framesPerSecond() const noexcept { return framesPerSecond_; }
    [[nodiscard]] double durationSeconds() const noexcept;
    /// If so, a frame lies at its number over framesPerSecond(), and the last at durationSeconds(). Otherwise frames
    /// lie wherever the source needs them, and two at the same time are a cut.
    [[nodiscard]] bool hasEvenFrames() const noexcept { return frames_.bytes == nullptr; }
    [[nodiscard]] double frameSeconds(std::uint32_t frame) const noexcept;

    /// A time within float rounding of a stored frame gives exactly that frame.
    [[nodiscard]] Playhead locate(double seconds, Playback playback = Playback::Clamp) const noexcept;

    /// Writes boneCount() local transforms.
    void samplePose(Playhead playhead, Transform* local, Decoder decoder = Decoder::Fastest) const noexcept;
    /// One local transform, equal to that of samplePose. `bone` must be below boneCount().
    [[nodiscard]] Transform sampleBone(Playhead playhead, std::uint32_t bone,
                                       Decoder decoder = Decoder::Fastest) const noexcept;
    /// Writes morphCount() weights.
    void sampleWeights(Playhead playhead, float* weights, Decoder decoder = Decoder::Fastest) const noexcept;

    /// Whether a track holds each frame until the next, for tools that export the clip again. Tracks are numbered
    /// three to a bone (rotation, translation, scale), then one to a morph target.
    [[nodiscard]] bool isStepped(std::uint32_t track) const noexcept;

private:
    friend class Pack;
    friend struct format::ClipAccess;

    [[nodiscard]] bool open(const std::uint8_t* bytes, std::uint32_t size, std::uint32_t version) noexcept;
    /// The range holds the rest pose, which the tracks then change.
    void sampleRange(Playhead playhead, const format::ValueRange& range, const format::Kernel& kernel) const noexcept;

    detail::RestPose restPose_;
    detail::ClipShape shape_;
    std::uint32_t restPoseIndex_ = 0;
    float framesPerSecond_ = 0;
    float lastIntervalFrames_ = 1;
    Codec codec_ = Codec::Raw;
    detail::FrameTable frames_;
    detail::KeyedTracks keyed_;
    detail::FixedTracks fixed_;
    detail::AdaptiveTracks adaptive_;
    detail::AdaptiveTracksV1 adaptiveV1_;
};

} // namespace posepress::runtime
