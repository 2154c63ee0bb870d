#pragma once

#include "codec/io/scene/scene.h"

namespace posepress {

/// Reads Collada through Assimp. Throws Error with the cause.
[[nodiscard]] Scene readCollada(const SourceFile& file);

} // namespace posepress
