#pragma once

#include "codec/io/scene/scene.h"

namespace posepress {

/// Reads glTF 2.0, as text or binary. Throws Error with the cause.
[[nodiscard]] Scene readGltf(const SourceFile& file);

/// The external buffers of a file, up to the first fault in it.
[[nodiscard]] std::vector<std::filesystem::path> gltfBufferFiles(const std::filesystem::path& file);

} // namespace posepress
