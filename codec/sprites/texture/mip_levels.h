#pragma once

#include "codec/sprites/settings.h"

namespace posepress::sprites {

/// The image, and then its mip levels. Each texel is the mean of the four before it, in linear light and weighed by
/// alpha, so that outlines do not darken. An odd last row or column is left out, and no side may shrink to nothing.
[[nodiscard]] std::vector<Image> withMipLevels(Image image, int levelCount, Alpha alpha);

} // namespace posepress::sprites
