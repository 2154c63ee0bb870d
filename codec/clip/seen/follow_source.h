#pragma once

#include "codec/clip/clip.h"

/// Chooses frames that play as the source does, where those at the fixed rate would not.
namespace posepress {

struct Following {
    /// How far the blended frames may be from the source.
    double allowedMetres = 0;
    /// The curves that the frames are for.
    std::vector<const Curve*> curves;
    /// Whether to leave out frames without a key even where the fixed rate would do, if most have none.
    bool thinsFrames = false;
};

/// The source's curves that do not keep one value.
[[nodiscard]] std::vector<const Curve*> movingCurves(const SourceClip& source);

/// Whether the curve is straight between keys, and has those on the clip's frames but for the rounding of floats.
[[nodiscard]] bool isOnFrames(const Curve& curve, const Clip& clip);

struct FramePlan {
    /// As in Clip. Empty if the clip's own frames will do.
    std::vector<FrameMark> marks;
    /// False if frames enough would pass the input limits.
    bool follows = true;

    [[nodiscard]] std::size_t frameCount(const Clip& clip) const {
        return marks.empty() ? clip.frameCount : marks.back().frame + 1;
    }
};

/// A frame on every key, two on a cut, and as many between as cubic curves need. The clip must have a source.
[[nodiscard]] FramePlan planFrames(const Rig& rig, const Clip& clip, const Following& following);

/// The clip's source at the frames of a plan that has marks.
[[nodiscard]] Clip atFrames(const Rig& rig, const Clip& clip, const FramePlan& plan);

} // namespace posepress
