#pragma once

#include "codec/io/sprites/image_file.h"

/// Still or animated. These throw Error with the cause.
namespace posepress::sprites {

[[nodiscard]] ImageFacts readWebpFacts(std::span<const std::uint8_t> bytes);
/// Each frame whole.
[[nodiscard]] std::vector<Image> decodeWebp(std::span<const std::uint8_t> bytes, const ImageFacts& facts);

} // namespace posepress::sprites
