#pragma once

#include "codec/io/sprites/aseprite/metadata.h"
#include "codec/io/sprites/aseprite/words.h"
#include "codec/io/sprites/atlas_frame.h"

namespace posepress::sprites::aseprite {

/// What a frame's name says of it. In "hero (hat) #run 2.aseprite" the stem is "hero #run" and the title "hero".
struct Label {
    std::string stem;
    std::string title;
    std::string layer;
    /// As the list of tags spells it.
    std::string tag;
    std::optional<int> number;
    Size size;
};

struct Labels {
    std::vector<Label> frames;
    /// Laid out as Aseprite does unless told otherwise, so that numbers count from zero.
    bool haveDefaultFormat = false;
    /// The names have "#tag", which they only get when tags are saved apart.
    bool markTags = false;

    /// Whether a frame goes on with the same layer of the same sprite as the one before it.
    [[nodiscard]] bool continues(std::size_t frame) const;
};

/// Names in any format are searched for a frame number, a tag and a layer.
[[nodiscard]] Labels labelsOf(std::span<const AtlasFrame> frames, const Metadata& metadata);

} // namespace posepress::sprites::aseprite
