#pragma once

#include <nlohmann/json_fwd.hpp>

namespace posepress {

/// Keeps members in the order in which they are added. Include <nlohmann/json.hpp> to work with it.
using Json = nlohmann::ordered_json;

} // namespace posepress
