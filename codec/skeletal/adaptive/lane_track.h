#pragma once

#include "codec/clip/track_samples.h"

/// The adaptive encoder. docs/adaptive-codec.md explains how its stages fit together.
namespace posepress::adaptive {

inline constexpr std::size_t maxLanes = 3;

/// One number for each lane of a track; zero for lanes that it lacks.
using LaneValues = std::array<float, maxLanes>;
using LaneIntegers = std::array<std::int32_t, maxLanes>;

/// A rotation in few bytes: a quaternion of any length, x y z w.
struct StillRotation {
    enum class Precision : std::uint8_t { Coarse, Fine };

    /// Coarse ones fit in a byte each.
    std::array<std::int16_t, 4> components{};
    Precision precision = Precision::Coarse;

    /// Bit for bit what the runtime makes of it.
    [[nodiscard]] TrackValue value() const;
};

/// One lane of one of a plan's tracks.
struct LaneIndex {
    std::size_t track = 0;
    std::size_t lane = 0;

    bool operator==(const LaneIndex&) const = default;
};

/// A lane stores only what is left after a multiple of an earlier one.
struct LaneLink {
    std::size_t lane = 0;
    LaneIndex source;
    std::int16_t factorUnits = 0;

    [[nodiscard]] float factor() const { return factorOfUnits(factorUnits); }
    [[nodiscard]] static float factorOfUnits(std::int16_t units);
    /// Nothing for a factor that is too large.
    [[nodiscard]] static std::optional<std::int16_t> unitsOfFactor(double factor);
};

/// A track that the adaptive section stores, and how its lanes turn into its values.
struct LaneTrack {
    Track track;
    /// Zero for a rotation that stands still at its base.
    std::size_t laneCount = 0;

    /// A rotation is `base` times its lanes as modified Rodrigues parameters. Any other track is `base` with each lane
    /// added to one component, or to all three of a uniform scale.
    TrackValue base{};
    /// For a rotation whose base is not the rest pose's.
    std::optional<StillRotation> still;
    /// Of each lane, and then of each follower.
    std::array<std::size_t, maxLanes> components{};
    /// A hinge need not lie along an axis. Followers store nothing: each is these multiples of the lanes.
    std::vector<std::array<std::int16_t, maxLanes>> followers;
    /// By rising lane.
    std::vector<LaneLink> links;
    bool isUniform = false;
    bool snapsToZero = false;

    /// The original clip as lanes, at every frame.
    std::vector<LaneValues> source;
    /// About what is left to store of those, if there are links.
    std::vector<LaneValues> unlinked;
    /// About how large an error each lane may have. Scales and weights are held to exactly this.
    LaneValues leeway{};

    [[nodiscard]] bool isRotation() const { return track.channel == Channel::Rotation; }

    [[nodiscard]] const std::vector<LaneValues>& stored() const { return links.empty() ? source : unlinked; }
    /// A rotation's three parameters.
    [[nodiscard]] LaneValues parametersOf(const LaneValues& lanes) const;

    /// Bit for bit what the runtime makes of these lanes, once their links are added. Knot units only matter to a track
    /// that snaps to zero.
    [[nodiscard]] TrackValue decode(const LaneValues& lanes, const LaneValues& knotUnits = {}) const;
};

} // namespace posepress::adaptive
