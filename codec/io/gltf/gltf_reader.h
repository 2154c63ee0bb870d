#pragma once

#include "codec/io/scene/scene.h"

namespace posepress {

/// Reads glTF 2.0, as text or binary. Throws Error with the cause.
[[nodiscard]] Scene readGltf(const SourceFile& file);

} // namespace posepress
