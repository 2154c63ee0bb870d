#pragma once

#include "codec/sprites/sprite_set.h"

namespace posepress::samples {

/// A shaded knight in 300 frames of 128×256, as a renderer would give them: idle, walk, attack, guard, cheer and bow.
/// Each `variant` has other colours, so that several together share no pixels.
[[nodiscard]] sprites::SpriteSet makeKnight(int variant = 0);

} // namespace posepress::samples
