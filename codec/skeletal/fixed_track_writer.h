#pragma once

#include "codec/clip/track_samples.h"
#include "codec/core/byte_writer.h"

namespace posepress {

enum class KeyLayout : std::uint8_t {
    Components,
    /// One component for all three of a scale.
    Uniform,
    SmallestThree,
};

/// A track to be stored with the same number of bits at every frame, or once if it has no bits.
struct FixedTrackPlan {
    Track track;
    /// One for each frame, or just one for a still track.
    std::vector<TrackValue> samples;
    int bits = 0;
    KeyLayout layout = KeyLayout::Components;
    bool isStepped = false;
};

/// The track's place in the order of allTracks().
[[nodiscard]] std::uint32_t trackNumber(Track track, std::size_t boneCount);

/// Writes the fixed-track section of a clip. Returns the bits of each track, by its number.
std::vector<std::size_t> writeFixedTracks(const Clip& clip, std::vector<FixedTrackPlan> plans, ByteWriter& out);

/// What the runtime makes of a plan, at each of its samples.
[[nodiscard]] std::vector<TrackValue> decodedSamples(FixedTrackPlan plan);

/// Whether the components of a scale never differ by more than `share` of their size.
[[nodiscard]] bool isUniformScale(std::span<const TrackValue> samples, float share);

} // namespace posepress
