#pragma once

#include "codec/io/glb/glb_character.h"
#include "codec/io/gltf/gltf_accessor.h"

namespace posepress {

/// The channels of a character's own animations that drive no bone of the clips: cameras, lights and materials.
class OtherChannels {
public:
    /// Keys that have to be cut are added to `output`.
    OtherChannels(const GlbCharacter& character, GlbFile& output) : character_(character), output_(output) {}

    /// Appends those of the animation that a clip comes from, for the part of it that the clip is.
    void addTo(Json& animation, const FileAnimation& origin, const SourceClip& clip);

private:
    [[nodiscard]] Json cutSampler(Json sampler, const Json& channel, double fromSeconds, const SourceClip& clip);

    const GlbCharacter& character_;
    GlbFile& output_;
    /// Only read for a cut.
    Bytes bytes_;
    std::optional<GltfDocument> document_;
    std::optional<GltfAccessors> accessors_;
};

} // namespace posepress
