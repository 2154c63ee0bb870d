#pragma once

#include "codec/clip/process/recipe.h"

namespace posepress::testing {

/// After steps that are written as flags without their dashes: "trim clip:0-1". Throws Error for the first fault.
[[nodiscard]] Library prepared(std::vector<Asset> assets, std::initializer_list<std::string_view> flags);
[[nodiscard]] Recipe recipeOf(std::initializer_list<std::string_view> flags);

/// A small pack with a looping clip, an additive one, events and root motion.
[[nodiscard]] std::vector<std::uint8_t> packWithExtras();

} // namespace posepress::testing
