#pragma once

#include "codec/io/scene/scene.h"

namespace posepress {

/// Brings a scene to metres with Y up, and its rest rotations to unit length. The unit goes into every position and
/// the axes into the root nodes, so that no node is added and no bone gains a scale.
void convertSpace(Scene& scene);

/// Moves a part within its node.
void transformGeometry(MeshPart& part, const Matrix& matrix);

/// Takes a node's matrix apart, with a warning if it has shear, which a bone cannot hold.
[[nodiscard]] Transform restFromMatrix(const Matrix& matrix, const std::string& nodeName,
                                       std::vector<std::string>& warnings);

} // namespace posepress
