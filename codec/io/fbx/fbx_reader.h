#pragma once

#include "codec/io/scene/scene.h"

namespace posepress {

/// Reads FBX 7, as text or binary. Meshes come from Assimp. Nodes and takes are read here, because Assimp drops
/// tangents, stepped keys and scale inheritance, and misplaces pre-rotations. Throws Error with the cause.
[[nodiscard]] Scene readFbx(const SourceFile& file);

} // namespace posepress
