#pragma once

#include "codec/sprites/sheet_grid.h"

#include <filesystem>

namespace posepress::sprites {

inline constexpr double defaultFps = 12;
inline constexpr double minFps = 0.01;
inline constexpr double maxFps = 1000;
/// How far a pivot may lie from a frame's corner, in frame sizes.
inline constexpr double maxPivotShare = 16;

/// An image, a GIF, an atlas's JSON, or a folder of those.
struct Source {
    std::filesystem::path path;
    /// Makes a still image, or each one in a folder, a sheet. Without it, such an image is one frame.
    std::optional<SheetGrid> grid = std::nullopt;

    bool operator==(const Source&) const = default;
};

/// An animation that the user names. Its frames are counted from zero through all sources.
struct FrameRange {
    std::string name;
    int first = 0;
    int last = 0;
    Direction direction = Direction::Forward;

    bool operator==(const FrameRange&) const = default;
};

/// All that decides what the frames and animations are.
struct Import {
    std::vector<Source> sources;
    /// A colour that stands for transparency.
    std::optional<Pixel> colourKey = std::nullopt;
    /// These two replace what the sources say. The pivot is in shares of each frame's size.
    std::optional<double> fps = std::nullopt;
    std::optional<Point> pivot = std::nullopt;
    /// Each row of a sheet is an animation, in place of the whole sheet.
    bool splitsRows = false;
    /// If there are any, they replace those of the sources.
    std::vector<FrameRange> animations = {};

    bool operator==(const Import&) const = default;
};

/// All that decides the output. A settings file holds one.
struct SpriteProject {
    Import import;
    Settings settings = {};

    bool operator==(const SpriteProject&) const = default;
};

/// Throws Error, naming the file and the cause.
[[nodiscard]] SpriteProject readSpriteSettings(const std::filesystem::path& file);
/// For saving as `file`, to which paths are made relative.
[[nodiscard]] std::string spriteSettingsText(const SpriteProject& project, const std::filesystem::path& file);

/// "walk=0-7", "stand=8" or "idle=9-12,pingpong".
[[nodiscard]] std::optional<FrameRange> parseFrameRange(std::string_view text);
[[nodiscard]] std::string frameRangeText(const FrameRange& range);

/// "#ff00ff". The hash sign may be left out.
[[nodiscard]] std::optional<Pixel> parseColour(std::string_view text);
[[nodiscard]] std::string colourText(Pixel colour);

} // namespace posepress::sprites
