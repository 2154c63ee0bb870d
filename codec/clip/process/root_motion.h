#pragma once

#include "codec/clip/process/step.h"

namespace posepress {

/// What goes into the root motion. Height counts from the clip's first pose, and heading from the rest pose.
struct RootAxes {
    bool x = true;
    bool y = false;
    bool z = true;
    bool yaw = true;

    bool operator==(const RootAxes&) const = default;
};

struct ExtractRootMotion {
    static constexpr StepInfo info{"root-motion", "Root Motion",
                                   "Move a bone's travel and heading into a track of its own", "[CLIP=]BONE[:AXES]",
                                   "[CLIP=]BONE[:AXES], with axes such as x,z,yaw"};

    std::string bone;
    RootAxes axes = {};
    /// Empty for all that have no root motion yet.
    std::vector<ClipRef> clips = {};

    static std::optional<ExtractRootMotion> parse(std::string_view text);
    [[nodiscard]] std::string text() const;
    void visitFields(auto& visit) {
        visit("bone", bone);
        visit("x", axes.x);
        visit("y", axes.y);
        visit("z", axes.z);
        visit("yaw", axes.yaw);
        visit("clips", clips);
    }
    void apply(Library& library) const;
    bool operator==(const ExtractRootMotion&) const = default;
};

/// The first bone of the trunk that travels in any clip, or else the last one that carries the whole body.
[[nodiscard]] std::string likelyRootMotionBone(const Library& library);

} // namespace posepress
