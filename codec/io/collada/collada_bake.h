#pragma once

#include "codec/io/collada/collada_clips.h"

namespace posepress {

/// Gives the scene its clips. Collada's curves act on the single numbers of a stack of transforms, and so have no equal
/// among Curves. They are evaluated at their keys, and in between as often as straight lines need to follow them.
/// Warns of what those cannot follow. Throws Error past the limit on numbers.
void bakeColladaClips(ColladaDocument& document, const ColladaNodes& nodes, std::span<const ColladaClip> clips,
                      Scene& scene);

} // namespace posepress
