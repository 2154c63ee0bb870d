#pragma once

#include "codec/clip/seen/body.h"
#include "codec/clip/shell.h"

namespace posepress::adaptive {

/// What the encoder is to hold to.
struct Goal {
    /// For each row of an error map: the bones, then the morph targets.
    std::vector<double> toleranceMetres;
    /// For each bone, the points in its own space that are to stay within its tolerance.
    std::vector<std::vector<Eigen::Vector3d>> points;
    /// For each morph target, how far a whole weight moves the skin.
    std::vector<double> morphReachesMetres;
    /// Rows that are stored as plain floats, since no lanes could hold them.
    std::vector<bool> isExact;
    /// By track number: those that keep their source's keys, and are not the encoder's to store.
    std::vector<bool> isKeyed;
    /// At most 1. Scales down the errors that no other bone can make up for.
    double boldness = 1;
    bool holdsBetweenFrames = false;
};

/// `limitsMm` is for each row.
[[nodiscard]] Goal shellGoal(const Rig& rig, std::span<const Shell> shells, std::span<const double> limitsMm);
/// Holds the outline of what each bone moves, and leaves room for the morph targets that move in this clip.
[[nodiscard]] Goal seenGoal(const Rig& rig, const Clip& clip, std::span<const Shell> shells, const Body& body,
                            std::span<const double> limitsMm);

} // namespace posepress::adaptive
