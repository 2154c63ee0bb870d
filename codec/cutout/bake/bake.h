#pragma once

#include "codec/cutout/bake/baked_rig.h"
#include "codec/cutout/compress.h"

namespace posepress::cutout {

/// One animation in both precisions.
struct EncodedAnimation {
    PackEntry exact, chosen;
    /// Of the chosen one, as in AnimationFigures.
    std::vector<float> errorsPx;
};

/// Throws Error for an animation that is past a limit, or that no pack can hold within the tolerance.
[[nodiscard]] EncodedAnimation bakeAnimation(const BakedRig& rig, const Animation& animation, const Settings& settings,
                                             const Work& work);
/// Its `exact` alone.
[[nodiscard]] PackEntry bakeExactly(const BakedRig& rig, const Animation& animation, const Work& work);

} // namespace posepress::cutout
