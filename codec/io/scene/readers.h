#pragma once

#include "codec/io/scene/scene.h"

/// Each is in the folder of its format.
namespace posepress {

/// Reads glTF 2.0, as text or binary. Throws Error with the cause.
[[nodiscard]] Scene readGltf(const SourceFile& file);

/// Reads FBX 7, as text or binary. Throws Error with the cause.
[[nodiscard]] Scene readFbx(const SourceFile& file);

/// Reads Collada 1.4 and 1.5. Meshes come from Assimp. Throws Error with the cause.
[[nodiscard]] Scene readCollada(const SourceFile& file);

/// Reads a Biovision hierarchy, and guesses its unit. Throws Error, naming the line and the cause.
[[nodiscard]] Scene readBvh(const SourceFile& file);

} // namespace posepress
