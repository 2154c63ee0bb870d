#pragma once

#include "codec/clip/mesh.h"

namespace posepress {

/// The vertices of a body for a rig that has no mesh: a limb around each bone, as thick as its length suggests.
[[nodiscard]] Mesh standInBody(const Rig& rig);

} // namespace posepress
