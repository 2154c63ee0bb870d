#pragma once

#include "codec/io/json_object.h"
#include "codec/io/sprites/aseprite/metadata.h"
#include "codec/io/sprites/atlas_frame.h"

namespace posepress::sprites {

/// Reads the tags, layers and slices of an atlas's "meta", and adds to `warnings`. Other programs than Aseprite count
/// their tags in the sheet's entries. Throws Error.
[[nodiscard]] aseprite::Metadata readTagMetadata(const JsonObject& meta, std::span<const AtlasFrame> frames,
                                                 std::string fileName, std::vector<std::string>& warnings);

} // namespace posepress::sprites
