#pragma once

#include "codec/io/sprites/atlas_frame.h"

#include <filesystem>
#include <optional>

/// The JSON that Aseprite, TexturePacker and their imitators write beside a sheet.
namespace posepress::sprites {

struct AtlasPage {
    std::filesystem::path image;
    /// What the JSON says the image's size is.
    std::optional<Size> size;
    std::vector<AtlasFrame> frames;
    /// Where the JSON says the image is, if it is not there and `image` stands in.
    std::optional<std::filesystem::path> missingImage;
};

struct AtlasDescription {
    std::vector<AtlasPage> pages;
    /// Their frames are counted through all pages. None if the file names none.
    std::vector<Animation> animations;
    /// The JSON files of a multipack, the one asked for first.
    std::vector<std::filesystem::path> files;
    std::vector<std::string> warnings;
};

/// Where a file is that an atlas names.
[[nodiscard]] std::filesystem::path pathBeside(const std::filesystem::path& atlas, std::string written);

/// Throws Error, naming the file and the cause.
[[nodiscard]] AtlasDescription readAtlasJson(const std::filesystem::path& file);

/// Whether it is JSON that sets out to describe a sheet. It may still have faults.
[[nodiscard]] bool isAtlasJson(const std::filesystem::path& file);

} // namespace posepress::sprites
