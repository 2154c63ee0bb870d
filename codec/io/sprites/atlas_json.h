#pragma once

#include "codec/sprites/sprite_set.h"

#include <filesystem>
#include <optional>

/// The JSON that Aseprite, TexturePacker and their imitators write beside a sheet.
namespace posepress::sprites {

struct AtlasFrame {
    std::string name;
    /// As it lies on the page, so with its sides swapped if it is rotated.
    Rect stored;
    /// A quarter turn clockwise.
    bool isRotated = false;
    /// Before trimming, and where the stored pixels go in that.
    Size size;
    int offsetX = 0;
    int offsetY = 0;
    std::optional<std::uint32_t> durationMicroseconds;
    std::optional<Point> pivot;

    /// Throws Error if the frame lies outside the page.
    [[nodiscard]] Image cutFrom(const Image& page) const;
};

struct AtlasPage {
    std::filesystem::path image;
    /// What the JSON says the image's size is.
    std::optional<Size> size;
    std::vector<AtlasFrame> frames;
};

struct AtlasDescription {
    std::vector<AtlasPage> pages;
    /// Their frames are counted through all pages. None if the file names none.
    std::vector<Animation> animations;
    /// The JSON files of a multipack, the one asked for first.
    std::vector<std::filesystem::path> files;
    std::vector<std::string> warnings;
};

/// Throws Error, naming the file and the cause.
[[nodiscard]] AtlasDescription readAtlasJson(const std::filesystem::path& file);

/// Whether it is JSON that sets out to describe a sheet. It may still have faults.
[[nodiscard]] bool isAtlasJson(const std::filesystem::path& file);

} // namespace posepress::sprites
