#pragma once

#include "codec/core/work.h"
#include "codec/sprites/settings.h"
#include "codec/sprites/texture/astc_codec.h"

namespace posepress::sprites {

/// For each image, the blocks that cover it, in rows. They spend their bits on what can be seen of the image, and none
/// on the padding beyond it.
[[nodiscard]] std::vector<AstcBlocks> fitBlocks(std::span<const Image> images, Size block, Alpha alpha,
                                                const Work& work);

} // namespace posepress::sprites
