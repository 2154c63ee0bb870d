#pragma once

#include <posepress/format/pack.h>

#include <cmath>

/// Tracks with the same number of bits at every frame. They are all that the raw, quantized and smallest-three codecs
/// store, and they hold the adaptive codec's still and stepped tracks.
namespace posepress::runtime::format {

inline constexpr std::uint32_t plainFloatBits = 32;

/// Floats follow it: a still track's value, or the minimum and maximum of each component that is normalized to them.
struct FixedTrack {
    enum Flag : std::uint8_t {
        Stepped = 1,
        /// One stored component stands for all three of a scale.
        Uniform = 2,
        SmallestThree = 4,
        /// The code nearest to zero decodes as exactly zero.
        ExactZero = 8,
    };
    static constexpr std::uint8_t allFlags = 15;

    std::uint16_t track;
    std::uint8_t flags;
    /// For each component of each frame; zero for a still track.
    std::uint8_t bits;

    bool has(Flag flag) const noexcept { return (flags & flag) != 0; }
};
static_assert(sizeof(FixedTrack) == 4);

/// Where a track's values lie in a pose.
struct TrackPlace {
    std::uint32_t firstValue;
    std::uint32_t valueCount;

    bool isRotation() const noexcept { return valueCount == 4; }
};

inline TrackPlace placeOfTrack(std::uint32_t track, std::uint32_t boneCount) noexcept {
    if (track >= boneCount * tracksPerBone)
        return {boneCount * valuesPerBone + track - boneCount * tracksPerBone, 1};
    const std::uint32_t bone = track / tracksPerBone;
    const std::uint32_t channel = track % tracksPerBone;
    return channel == 0 ? TrackPlace{bone * valuesPerBone, 4} : TrackPlace{bone * valuesPerBone + 1 + 3 * channel, 3};
}

inline std::uint32_t storedComponents(FixedTrack track, TrackPlace place) noexcept {
    return track.has(FixedTrack::Uniform) ? 1 : track.has(FixedTrack::SmallestThree) ? 3 : place.valueCount;
}

inline std::uint32_t parameterBytes(FixedTrack track, TrackPlace place) noexcept {
    const bool hasRanges = track.bits != plainFloatBits && !track.has(FixedTrack::SmallestThree);
    return storedComponents(track, place) * (track.bits == 0 ? 4U : hasRanges ? 8U : 0U);
}

inline constexpr std::uint32_t largestIndexBits = 2;

inline std::uint32_t bitsPerKey(FixedTrack track, TrackPlace place) noexcept {
    return storedComponents(track, place) * track.bits + (track.has(FixedTrack::SmallestThree) ? largestIndexBits : 0);
}

/// No component of a unit quaternion but the largest can pass 1/sqrt(2).
inline constexpr float smallestThreeLimit = 0.70710678F;

/// The first and last codes give exactly `min` and `max`.
inline float dequantize(std::uint32_t code, std::uint32_t bits, float min, float max) noexcept {
    const std::uint32_t lastCode = (1U << bits) - 1;
    return code == lastCode ? max : min + (max - min) * (static_cast<float>(code) / static_cast<float>(lastCode));
}

/// Rounds to the nearest code.
inline std::uint32_t quantize(float value, std::uint32_t bits, float min, float max) noexcept {
    const double share = max > min ? (double{value} - min) / (double{max} - min) : 0.0;
    const double clamped = share > 1 ? 1.0 : share > 0 ? share : 0.0;
    return static_cast<std::uint32_t>(std::floor(clamped * ((1U << bits) - 1) + 0.5));
}

} // namespace posepress::runtime::format
