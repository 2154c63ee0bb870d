#pragma once

#include "codec/clip/shell.h"
#include "codec/skeletal/codecs.h"

namespace posepress::adaptive {

/// Up to two digits, since the user is to type it in.
[[nodiscard]] double roundedUp(double mm);

/// Raises each bone's limit to so many spacings of the floats where its points go, and tells of the bone that goes
/// furthest among those raised. `extents` gives how far the points reach along each bone's axes.
std::optional<Shortfall> raiseUnattainable(const Rig& rig, const Clip& clip, std::span<const Shell> extents,
                                           double spacings, std::span<double> limitsMm);

} // namespace posepress::adaptive
