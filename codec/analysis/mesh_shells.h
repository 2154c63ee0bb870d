#pragma once

#include "codec/clip/mesh.h"
#include "codec/skeletal/settings.h"

namespace posepress {

/// The settings with a shell distance for each bone that carries vertices: how far the furthest of those that it weighs
/// on most is from its joint, rounded up to a millimetre. Other overrides stay.
[[nodiscard]] CompressionSettings withMeshShells(CompressionSettings settings, const Rig& rig, const Mesh& mesh);

} // namespace posepress
