#pragma once

#include "codec/cutout/error_gauge.h"
#include "codec/cutout/pack_writer.h"

namespace posepress::cutout {

/// Coarse steps for the bones' columns, with which the runtime keeps every bone within the tolerance at all times.
/// At worst they are all 0, and the animation is exact.
[[nodiscard]] Steps fitTolerance(const KeyedArmature& rig, const PackEntry& rigEntry, const KeyedAnimation& animation,
                                 const ErrorGauge& gauge, double tolerancePx);

} // namespace posepress::cutout
