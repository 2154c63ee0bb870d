#pragma once

#include "codec/io/scene/selection.h"

namespace posepress {

/// The skinned parts, and the rigid ones that hang from a bone. A vertex keeps its four strongest joints, and a morph
/// that is not in the rig is applied at its rest weight. Throws Error for more joints than a vertex can refer to.
[[nodiscard]] Mesh mergeMesh(const Scene& scene, const Selection& selection);

/// Sets the reach of each morph target that moves a vertex.
void measureMorphReach(const Mesh& mesh, Rig& rig);

} // namespace posepress
