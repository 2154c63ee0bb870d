#pragma once

#include "codec/io/assimp/assimp_model.h"

#include <string_view>

namespace posepress {

/// The top-level nodes of a Collada file that has this many, with their indices and counts checked. Assimp runs in a
/// process of its own, so that a crash in it is only an Error.
[[nodiscard]] std::vector<assimp::Node> readWithAssimp(std::string_view collada, std::size_t nodeCount);

} // namespace posepress
