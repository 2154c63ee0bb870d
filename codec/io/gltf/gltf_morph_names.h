#pragma once

#include "codec/io/gltf/gltf_document.h"

namespace posepress {

/// The names of a mesh's `count` morph targets, empty where it has none. The specification has no place for them, so
/// they are looked for wherever exporters put them.
[[nodiscard]] std::vector<std::string> gltfMorphNames(const GltfDocument& document, const JsonObject& mesh,
                                                      std::size_t count);

} // namespace posepress
