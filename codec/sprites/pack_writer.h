#pragma once

#include "codec/sprites/cut.h"
#include "codec/sprites/page_layout.h"
#include "codec/sprites/sprite_set.h"

namespace posepress::sprites {

/// "atlas-0.png" or "atlas-0.ktx2" for the first.
[[nodiscard]] std::string pageFileName(std::size_t page, TextureFormat format);

/// The bytes of a .ppk. `pictureOfFrame` indexes the cut's pictures, which are in order of their first frames.
[[nodiscard]] std::vector<std::uint8_t> writeSpritePack(const SpriteSet& set,
                                                        std::span<const std::uint32_t> pictureOfFrame, const Cut& cut,
                                                        const PageLayout& layout, const Settings& settings);

} // namespace posepress::sprites
