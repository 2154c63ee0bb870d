#pragma once

#include "codec/io/sprites/aseprite/metadata.h"
#include "codec/io/sprites/atlas_frame.h"

namespace posepress::sprites::aseprite {

struct SheetAnimations {
    /// None if the sheet is one timeline without tags.
    std::vector<Animation> animations;
    /// Stand-ins for frames that the sheet leaves out. The animations count them after the sheet's own.
    std::vector<AtlasFrame> blankFrames;
    std::vector<std::string> warnings;
};

/// One for each tag and layer, and for each sprite without tags. A tag whose frames cannot be told is left out, with a
/// warning. Also sets the pivots of `frames`. Throws Error past the limits.
[[nodiscard]] SheetAnimations animationsOf(const Metadata& metadata, std::span<AtlasFrame> frames);

} // namespace posepress::sprites::aseprite
