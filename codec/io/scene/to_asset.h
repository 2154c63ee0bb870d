#pragma once

#include "codec/io/scene/scene.h"

#include <string_view>

namespace posepress {

/// Converts units and axes, chooses the bones, makes names unique, merges the meshes and checks the result.
/// Clips without a name get `defaultClipName`. Throws Error with the cause.
[[nodiscard]] Asset toAsset(Scene scene, std::string_view defaultClipName);

} // namespace posepress
