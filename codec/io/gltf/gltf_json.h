#pragma once

#include <nlohmann/json_fwd.hpp>

namespace posepress {

/// Only what is imported, so that a fault in a material or an image does no harm. Throws Error for a value of the wrong
/// type, which tinygltf would take for a missing one.
[[nodiscard]] nlohmann::json importedPart(nlohmann::json whole);

} // namespace posepress
