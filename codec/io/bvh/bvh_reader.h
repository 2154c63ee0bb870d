#pragma once

#include "codec/io/scene/scene.h"

namespace posepress {

/// Reads a Biovision hierarchy, and guesses its unit. Throws Error, naming the line and the cause.
[[nodiscard]] Scene readBvh(const SourceFile& file);

} // namespace posepress
