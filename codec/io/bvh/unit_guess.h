#pragma once

#include "codec/io/scene/scene.h"

namespace posepress {

/// The common unit that makes a skeleton about the size of a person, in metres.
[[nodiscard]] double guessUnit(std::span<const SceneNode> skeleton);

} // namespace posepress
