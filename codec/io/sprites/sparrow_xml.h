#pragma once

#include "codec/io/sprites/atlas_json.h"

/// The XML that Adobe Animate, TexturePacker and others write beside a sheet, for Sparrow, Starling and Flixel.
namespace posepress::sprites {

/// Throws Error, naming the file and the cause.
[[nodiscard]] AtlasDescription readSparrowXml(const std::filesystem::path& file);

/// Whether it sets out to describe a sheet. It may still have faults.
[[nodiscard]] bool isSparrowXml(const std::filesystem::path& file);

} // namespace posepress::sprites
