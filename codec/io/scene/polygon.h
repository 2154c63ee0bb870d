#pragma once

#include "codec/io/scene/scene.h"

namespace posepress {

/// Adds triangles that cover a polygon, convex or not. Its corners are indices into the part's positions.
void addPolygon(MeshPart& part, std::vector<std::uint32_t> corners);

} // namespace posepress
