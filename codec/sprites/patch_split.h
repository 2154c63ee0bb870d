#pragma once

#include "codec/sprites/cut.h"

namespace posepress::sprites {

/// Halves a patch until no part has more than `mostPixels`, or is too small to halve. Each part has its own gutter, and
/// pieces that cross a split become two. One part keeps the patch's number, and the others are added at the end.
void splitPatch(Cut& cut, std::uint32_t patch, std::int64_t mostPixels, const Settings& settings);

} // namespace posepress::sprites
