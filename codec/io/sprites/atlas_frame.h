#pragma once

#include "codec/sprites/sprite_set.h"

#include <optional>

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
    /// One of the cells that Aseprite has cut a frame into.
    bool isGridCell = false;

    [[nodiscard]] Size trimmedSize() const { return isRotated ? Size{stored.height(), stored.width()} : stored.size(); }
    /// Throws Error if the frame lies outside the page, or has visible pixels outside its own size.
    [[nodiscard]] Image cutFrom(const Image& page) const;
};

/// Aseprite's "split grid" gives each cell its place in the frame as an offset. This makes them frames of their own.
void separateGridCells(std::span<AtlasFrame> frames);

/// TexturePacker's "Crop, keep position" gives a frame its offset, but its cropped size as the source's. This gives the
/// frames of each animation one size that holds them all. Returns warnings of what the crop modes have lost.
[[nodiscard]] std::vector<std::string> restoreCroppedFrames(std::span<AtlasFrame* const> frames);

} // namespace posepress::sprites
