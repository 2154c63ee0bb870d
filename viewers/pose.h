#pragma once

#include "codec/clip/rig.h"

namespace posepress {

/// What one pane shows.
struct Pose {
    /// Each bone in object space.
    std::vector<Matrix> world;
    std::vector<float> morphWeights;
    /// A place on the heat ramp, from 0 to 1, for each bone and then each morph target. Empty for a plain colour.
    std::vector<float> heat;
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
