#pragma once

#include "codec/keyposes/error_gauge.h"
#include "codec/keyposes/rig_writer.h"

namespace posepress::keyposes {

/// Coarse steps for the bones' columns, with which the runtime keeps every bone within the tolerance at all times.
/// At worst they are all 0, and the animation is exact.
[[nodiscard]] Steps fitTolerance(const KeyedRig& rig, const PackEntry& rigEntry, const KeyedAnimation& animation,
                                 const ErrorGauge& gauge, double tolerancePx);

} // namespace posepress::keyposes
