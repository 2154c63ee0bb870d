#pragma once

#include "codec/sprites/bit_mask.h"
#include "codec/sprites/cut.h"

#include <optional>

namespace posepress::sprites {

/// What a placed patch can supply to a frame.
struct Match {
    Placement placement;
    /// The pixels that differ, or have one that does within their gutter.
    BitMask spoiled;
    /// The needed pixels that are not spoiled. Its rectangle is as far as a piece of this patch can reach.
    BitMask supplied;

    [[nodiscard]] const Rect& reach() const { return supplied.rect(); }
    [[nodiscard]] bool holds(const Rect& area) const { return reach().contains(area) && !spoiled.any(area); }
};

/// What a piece costs, in stored pixels.
struct Prices {
    static constexpr float keptShare = 0.75F;
    static constexpr float redrawPerPixel = 0.02F;

    float quad = 0;
    int gutterPixels = 0;
    /// A new patch takes up whole ones of these.
    Size cell{1, 1};

    /// A quad that the frame before has too needs no redrawing, so it is cheaper, and its area is free.
    [[nodiscard]] float ofKept() const { return keptShare * quad; }
    [[nodiscard]] float ofCopy(int width, int height) const {
        return quad + redrawPerPixel * static_cast<float>(width * height);
    }
    [[nodiscard]] float ofNew(int width, int height) const {
        Size patch{width + 2 * gutterPixels, height + 2 * gutterPixels};
        if (cell != Size{1, 1})
            patch = inWholeBlocks(patch, cell);
        return ofCopy(width, height) + static_cast<float>(patch.width * patch.height);
    }
};

/// A part of a frame that is to be cut, and what can be used for it.
struct CutProblem {
    /// Its rectangle is the part to cut.
    BitMask needed;
    /// The needed pixels that no match supplies.
    BitMask novel;
    std::vector<Match> matches;
    /// The pieces of the frame before that are still right.
    std::vector<Piece> kept;
    Prices prices;
};

struct PlannedPiece {
    Rect area;
    /// None if its pixels have to be stored.
    std::optional<Placement> source;
};

/// Rectangles that cover the needed pixels without overlap, at a low total price.
[[nodiscard]] std::vector<PlannedPiece> partition(const CutProblem& problem);

} // namespace posepress::sprites
