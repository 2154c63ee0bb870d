#pragma once

#include "codec/clip/looks.h"
#include "codec/clip/mesh.h"
#include "codec/core/work.h"

namespace posepress {

/// Larger textures are scaled down to this.
inline constexpr int longestTextureSide = 2048;

/// Reads the mesh's file again for its base colours and textures, which only a view needs. What cannot be read is
/// left plain, with a warning. A mesh that comes from no file is plain.
[[nodiscard]] Looks importLooks(const Mesh& mesh, const Work& work = {});

} // namespace posepress
