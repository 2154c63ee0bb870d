#pragma once

#include "codec/sprites/settings.h"
#include "codec/sprites/sprite_set.h"

#include <optional>

namespace posepress::sprites {

inline constexpr IntRange frameSideRange{1, maxImageSide};
inline constexpr IntRange gapRange{0, maxImageSide};
inline constexpr IntRange frameCountRange{1, static_cast<int>(maxFrameCount)};

/// How a sheet divides into frames, which are read in rows from the top left.
struct SheetGrid {
    Size frame;
    /// Around the frames, and between them.
    int marginPixels = 0;
    int spacingPixels = 0;
    /// Every cell, if not given.
    std::optional<int> count = std::nullopt;

    /// The columns and rows of whole frames.
    [[nodiscard]] Size cellsIn(Size sheet) const;
    [[nodiscard]] Rect cell(int column, int row) const;

    bool operator==(const SheetGrid&) const = default;
};

/// The frames' rectangles. Throws Error if the sheet has no room for one, or for the count.
[[nodiscard]] std::vector<Rect> frameRects(const SheetGrid& grid, Size sheet);

/// One sentence for each part of the sheet that the grid leaves out.
[[nodiscard]] std::vector<std::string> describeLeftovers(const SheetGrid& grid, const Image& sheet);

/// The finest grid whose lines run between the sprites, or else the whole sheet as one frame.
[[nodiscard]] SheetGrid guessGrid(const Image& sheet);

/// The colour that an image without transparency has in its corners and over much of its area.
[[nodiscard]] std::optional<Pixel> backgroundColour(const Image& image);

} // namespace posepress::sprites
