#pragma once

#include "codec/io/scene/scene.h"

/// For files that state neither their unit nor their up axis.
namespace posepress {

/// The scene is still in its own units and axes.
[[nodiscard]] SpaceClues findSpaceClues(const Scene& scene);

/// The common unit that makes a skeleton of this size about that of a person, in metres.
[[nodiscard]] double guessUnit(double sizeUnits);
/// Y unless the signs are clear.
[[nodiscard]] UpAxis guessUpAxis(double signsOfZUp);

/// One unit for skeletons of like size, so that a short and a tall performer stay in proportion. Sizes that are too far
/// apart for two people are taken to be in different units.
[[nodiscard]] std::vector<double> guessUnits(std::span<const double> sizesUnits);

} // namespace posepress
