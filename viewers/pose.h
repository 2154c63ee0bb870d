#pragma once

#include "codec/clip/rig.h"

namespace posepress {

struct Pose {
    /// Each bone in object space.
    std::vector<Matrix> world;
    std::vector<float> morphWeights;
    /// A place on the heat ramp, from 0 to 1, for each bone and then each morph target. Empty for a plain colour.
    std::vector<float> heat;
};

inline constexpr std::size_t maxTrailPoints = 121;
inline constexpr std::size_t maxRootPathPoints = 400;

/// What one pane shows.
struct PanePicture {
    Pose pose;
    /// Drawn see-through over the pose.
    std::optional<Pose> ghost = std::nullopt;
    /// Paths in object space. Points beyond maxTrailPoints are left out.
    std::vector<Vec3> originalTrail = {};
    std::vector<Vec3> decodedTrail = {};
    /// Where the root travels, drawn behind the character. Points beyond maxRootPathPoints are left out.
    std::vector<Vec3> rootPath = {};
};

/// What all panes show of their poses.
struct PoseDisplay {
    bool showsMesh = true;
    /// The selected bone is drawn even without the others.
    bool showsBones = false;
    /// A bone, or a morph target counted after the bones.
    std::optional<std::size_t> selectedRow;
};

} // namespace posepress
