#pragma once

#include "codec/clip/error_map.h"
#include "codec/clip/source_player.h"

namespace posepress {

/// One way to play a clip, with the times at which its motion may bend sharply or jump.
struct Playing {
    PosePlayer player;
    /// Each list rises. Where a frame and a key are at the same instant, the frame's time counts.
    std::vector<double> frameSeconds = {};
    std::vector<std::span<const double>> keySeconds = {};
    bool jumps = false;
    /// Whether it has cubic curves.
    bool curls = false;
    /// As in engines that take a rotation for one of unit length, whatever it has.
    bool trustsRotationLengths = false;
};

/// What each plays must outlive it.
[[nodiscard]] Playing playingFrames(const Clip& clip);
[[nodiscard]] Playing playingCurves(const Rig& rig, const SourceClip& source);
/// Plays the frames of a clip that has no source.
[[nodiscard]] Playing playingSource(const Rig& rig, const Clip& clip);
[[nodiscard]] Playing playingPack(const runtime::Clip& clip);

/// Keys nearer than this are one instant, such as a cut, and nothing between them is looked at.
[[nodiscard]] double instantSeconds(double seconds);

/// The share by which the error may be above what a gauge finds.
inline constexpr double seenPrecision = 0.005;

/// Both ends are in it.
struct FrameRun {
    std::size_t first;
    std::size_t last;
};

/// Compares two ways to play a clip at every frame and key of either, and between those until no row can be more than
/// seenPrecision worse than what was found. A view of all that it is given.
struct SeenGauge {
    const Rig& rig;
    /// Its frames are those of the error map.
    const Clip& clip;
    const Playing& original;
    const Playing& decoded;
    std::span<const double> shellDistancesMetres;
    /// Null to measure the shells alone.
    const Body* body;

    /// Each of the clip's frames has the worst of the times that are nearest to it.
    [[nodiscard]] ErrorMap measure(const Work& work = {}) const;
    /// Gives what measure() would, from a map that is only out of date between the ends of these runs.
    void update(std::span<const FrameRun> changed, ErrorMap& map, const Work& work) const;
    /// The time that gives one entry of the error map.
    [[nodiscard]] double worstSecondsNear(std::size_t frame, std::size_t row) const;
};

} // namespace posepress
