#pragma once

#include "codec/pipeline/glb/optimized_glb.h"

/// Each has those of the character first.
namespace posepress {

/// For a character that is to be played with a pack of the plan's clips.
[[nodiscard]] std::vector<std::string> characterWarnings(const GlbCharacter& character, const PackPlan& plan);

[[nodiscard]] std::vector<std::string> animationWarnings(const GlbCharacter& character, const PackPlan& plan,
                                                         std::span<const GlbClip> clips, std::size_t otherChannelCount);

} // namespace posepress
