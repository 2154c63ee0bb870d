#pragma once

#include "codec/clip/process/recipe.h"
#include "codec/io/json_object.h"

namespace posepress {

/// A member of "recipe" in a settings file. Throws Error, naming the key.
[[nodiscard]] Step readStep(const JsonObject& object);
[[nodiscard]] Json stepJson(Step step);

} // namespace posepress
