#pragma once

#include "codec/clip/track_samples.h"

/// The adaptive encoder. docs/adaptive-codec.md explains how its stages fit together.
namespace posepress::adaptive {

inline constexpr std::size_t maxLanes = 3;

/// One number for each lane of a track; zero for lanes that it lacks.
using LaneValues = std::array<float, maxLanes>;
using LaneIntegers = std::array<std::int32_t, maxLanes>;

/// A quaternion of any length, x y z w.
using Reference = std::array<std::int16_t, 4>;

/// Coarse references are multiples of 256, and are stored as one byte a component.
enum class ReferencePrecision : std::uint8_t { Coarse, Fine };

/// A track that the adaptive section stores, and how its lanes turn into its values.
struct LaneTrack {
    Track track;
    /// Zero for a rotation that stands still at its first reference.
    std::size_t laneCount = 0;

    /// A rotation is before * (its lanes as modified Rodrigues parameters) * after.
    Reference before{};
    Reference after{};
    ReferencePrecision precision = ReferencePrecision::Coarse;

    /// Any other track is `base` with each lane added to one component, or to all three of a uniform scale.
    TrackValue base{};
    std::array<std::size_t, maxLanes> components{};
    bool isUniform = false;
    bool snapsToZero = false;

    /// The original clip as lanes, at every frame.
    std::vector<LaneValues> source;
    /// About how large an error each lane may have. Scales and weights are held to exactly this.
    LaneValues leeway{};

    [[nodiscard]] bool isRotation() const { return track.channel == Channel::Rotation; }

    /// Bit for bit what the runtime makes of these lanes. Knot units only matter to a track that snaps to zero.
    [[nodiscard]] TrackValue decode(const LaneValues& lanes, const LaneValues& knotUnits = {}) const;
};

} // namespace posepress::adaptive
