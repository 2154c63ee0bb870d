#pragma once

#include "codec/io/collada/collada_nodes.h"

namespace posepress {

/// Adds the meshes that a bone moves to a scene that has its nodes and clips. Assimp reads their polygons and weights.
/// Throws Error with the cause.
void readColladaMeshes(ColladaDocument& document, std::span<const ColladaInstance> instances, Detail detail,
                       Scene& scene);

} // namespace posepress
