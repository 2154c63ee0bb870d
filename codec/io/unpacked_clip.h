#pragma once

#include "codec/clip/clip.h"

namespace posepress {

/// An animation as a pack holds it.
struct UnpackedClip {
    Clip frames;
    /// Tracks with keys of their own. They take the place of the same tracks among the frames.
    std::vector<Curve> keyedCurves = {};
    std::vector<RootKey> rootMotion = {};
    std::vector<ClipEvent> events = {};
};

} // namespace posepress
