#pragma once

#include "codec/cutout/bake/column_fit.h"

namespace posepress::cutout {

/// `fits` has one for each of the samples' columns, and `offsetSteps` one for each mesh that the animation deforms.
[[nodiscard]] PackEntry writeBaked(const BakedRig& rig, const Animation& animation, const Samples& samples,
                                   std::span<const FittedColumn* const> fits, std::span<const double> offsetSteps);

} // namespace posepress::cutout
