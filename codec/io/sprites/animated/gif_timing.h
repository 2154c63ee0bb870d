#pragma once

#include "codec/io/sprites/image_file.h"

namespace posepress::sprites {

/// Qt changes short delays without a word, and bounds no frame's size, so a GIF's blocks are read here. Throws Error.
[[nodiscard]] ImageFacts readGifTiming(std::span<const std::uint8_t> bytes);

} // namespace posepress::sprites
