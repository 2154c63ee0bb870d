#pragma once

#include "codec/clip/asset.h"

namespace posepress {

/// Throws Error, naming the clip and the bone, for what later stages cannot work with: numbers that are not finite or
/// are out of range, rotations of no length, keys out of order, and two curves for one track.
void checkAsset(const Asset& asset);

} // namespace posepress
