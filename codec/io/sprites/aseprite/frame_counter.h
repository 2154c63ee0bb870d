#pragma once

#include "codec/io/sprites/aseprite/words.h"

#include <span>

namespace posepress::sprites::aseprite {

struct Counter {
    TextRange digits;
    int value = 0;
};

/// The number in "hero 12", where Aseprite's default format has it.
[[nodiscard]] std::optional<Counter> counterAtEnd(std::string_view name);

/// For names of any one format, the number in each that counts the frames. `knownNames` are those of tags and layers,
/// which may have numbers of their own.
[[nodiscard]] std::vector<std::optional<Counter>> countersOf(std::span<const std::string_view> names,
                                                             std::span<const std::string_view> knownNames);

} // namespace posepress::sprites::aseprite
