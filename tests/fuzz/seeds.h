#pragma once

#include <map>
#include <string>

namespace posepress::fuzz {

/// Sound inputs that are made by code, so that they follow the formats as those change. By "TARGET/NAME".
[[nodiscard]] std::map<std::string, std::string> generatedSeeds();

} // namespace posepress::fuzz
