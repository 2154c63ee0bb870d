#pragma once

#include "codec/io/json.h"
#include "codec/sprites/texture/texture.h"

namespace posepress::sprites {

/// Of one page, as sprites.json and reports have it.
[[nodiscard]] Json textureJson(const Texture& texture);

/// The text of sprites.json. It is made from the pack, so the two cannot disagree.
[[nodiscard]] std::string spritesJsonText(const runtime::Sprites& sprites, std::span<const Texture> textures);

} // namespace posepress::sprites
