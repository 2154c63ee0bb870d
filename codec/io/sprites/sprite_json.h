#pragma once

#include <posepress/sprites.h>

#include <string>

namespace posepress::sprites {

/// The text of sprites.json. It is made from the pack, so the two cannot disagree.
[[nodiscard]] std::string spritesJsonText(const runtime::Sprites& sprites);

} // namespace posepress::sprites
