#pragma once

#include "codec/io/sprites/aseprite/placement.h"

namespace posepress::sprites::aseprite {

/// Gives each sprite's frames the pivot of its first slice that has one. Returns warnings.
[[nodiscard]] std::vector<std::string> applyPivots(std::span<const PivotSlice> slices,
                                                   std::span<const Timeline> timelines, const Labels& labels,
                                                   std::span<AtlasFrame> frames);

} // namespace posepress::sprites::aseprite
