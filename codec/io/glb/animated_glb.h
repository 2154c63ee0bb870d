#pragma once

#include "codec/io/glb/glb_character.h"
#include "codec/skeletal/gltf/channel_fit.h"

namespace posepress {

struct GlbAnimation {
    /// For its name, its length and its marks.
    const SourceClip* source = nullptr;
    /// Only for a clip of the character's own file.
    std::optional<FileAnimation> origin;
    std::span<const FittedChannel> channels;
};

struct AnimatedGlb {
    Bytes bytes;
    /// Where each of the animations is in the file.
    std::vector<std::size_t> places;
    /// Channels of the character's own that drive no bone, and are kept.
    std::size_t otherChannelCount = 0;
};

/// The character with these animations in place of its own, or with none at all. Throws Error with the cause.
///
/// Some engines leave a bone as it is when a clip has no channel for it. So a channel at rest is only left out if it is
/// at rest in every animation, or if the character's own animation had none either.
[[nodiscard]] AnimatedGlb writeAnimatedGlb(const GlbCharacter& character, std::span<const GlbAnimation> animations,
                                           GltfPacking packing);

} // namespace posepress
