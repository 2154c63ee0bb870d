#pragma once

#include <string>
#include <string_view>

/// What is done to a Collada file's text before Assimp gets it.
namespace posepress {

/// Leaves out what is not imported and what Assimp would misread. Throws Error for what would exhaust Assimp.
[[nodiscard]] std::string prepareCollada(std::string_view xml);

/// Assimp takes a library of clips for one clip, and finds nothing in it. So each clip becomes a library.
[[nodiscard]] std::string withClipsAsLibraries(std::string xml);

} // namespace posepress
