#pragma once

#include "codec/io/sprites/image_file.h"

#include <functional>

namespace posepress::sprites {

/// Whether a PNG has the chunk that makes it an animation.
[[nodiscard]] bool isApng(std::span<const std::uint8_t> png);

/// Adds the timing to what is known of it as a still. Throws Error with the cause.
void readApngTiming(std::span<const std::uint8_t> png, ImageFacts& facts);

/// Each frame whole. `decodeStill` is given the part that a frame draws, as a PNG of its own.
[[nodiscard]] std::vector<Image> composeApng(std::span<const std::uint8_t> png, Size canvasSize,
                                             const std::function<Image(Bytes)>& decodeStill);

} // namespace posepress::sprites
