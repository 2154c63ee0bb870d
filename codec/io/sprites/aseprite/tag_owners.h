#pragma once

#include "codec/io/sprites/aseprite/metadata.h"

#include <optional>

namespace posepress::sprites::aseprite {

struct SpriteOutline {
    std::string title;
    /// Up to its last frame in the sheet.
    int length = 0;
};

struct TagOwner {
    /// Nothing if another sprite fits about as well.
    std::optional<std::size_t> sprite;
    /// Otherwise another sprite could have the tag, though less plausibly.
    bool isCertain = false;
};

/// Deals the tags out to the sprites. Both are in the same order, and a sprite may have none. Nothing if no way fits.
[[nodiscard]] std::optional<std::vector<TagOwner>> ownersOf(std::span<const Tag> tags,
                                                            std::span<const SpriteOutline> sprites);

} // namespace posepress::sprites::aseprite
