#pragma once

#include "viewers/character_model.h"

/// A pane's two motion trails, the path of its root and its two marks, laid out for the trail shader.
namespace posepress {

inline constexpr std::size_t markSideCount = 24;
/// Each trail has an unused texel after it, which breaks the line.
inline constexpr std::size_t trailTableSize =
    2 * (maxTrailPoints + 1) + maxRootPathPoints + 1 + 2 * (markSideCount + 2);

/// A quad from each texel of the table to the next. A position is (texel, 0 or 1 along, -1 or 1 across).
[[nodiscard]] ShaderMesh trailRibbon();

/// A texel for each point: its position, then 1 for the original trail, 2 for the decoded or 3 for the root's path.
/// The ring of the original mark goes from 4 to 4.5, and that of the decoded from 5 to 5.5. The rest are zero.
[[nodiscard]] std::vector<Texel> trailTable(const PanePicture& picture);

} // namespace posepress
