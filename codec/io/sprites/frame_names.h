#pragma once

#include "codec/sprites/sprite_set.h"

namespace posepress::sprites {

/// Runs of digits compare as numbers, so "walk2" comes before "walk10".
[[nodiscard]] bool isNaturallyBefore(std::string_view a, std::string_view b);

/// "hero/walk" for "hero/walk_03.png".
[[nodiscard]] std::string withoutFrameNumber(std::string_view name);

/// Groups frames named like "hero/walk_03.png" by their folder and by what precedes their number, each group in natural
/// order. A folder in which no two frames go together is one animation. `rootName` stands in for an empty name.
[[nodiscard]] std::vector<Animation>
animationsByName(std::span<const Frame> frames, std::span<const std::uint32_t> indices, const std::string& rootName);

} // namespace posepress::sprites
