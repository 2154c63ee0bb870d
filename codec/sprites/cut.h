#pragma once

#include "codec/core/work.h"
#include "codec/sprites/settings.h"

#include <limits>
#include <optional>

namespace posepress::sprites {

/// One of the different images among the frames.
struct Picture {
    const Image* image = nullptr;
    /// How many frames show it.
    int frameCount = 1;
};

/// A patch, mirrored and then laid with its top left corner at a place of a WorkingFrame.
struct Placement {
    std::uint32_t patch = 0;
    Flip flip = Flip::None;
    int x = 0;
    int y = 0;

    auto operator<=>(const Placement&) const = default; // NOLINT(modernize-use-nullptr): the 0 is the compiler's
};

/// A rectangle of a WorkingFrame, and the patch that holds it with its gutter. It becomes a quad.
struct Piece {
    Rect area;
    Placement source;

    /// Where its pixels lie in the patch as that is stored.
    [[nodiscard]] Rect rectInPatch(Size patch) const {
        const Rect inside = area.moved(-source.x, -source.y);
        return Rect::at(flipsX(source.flip) ? patch.width - inside.right : inside.left,
                        flipsY(source.flip) ? patch.height - inside.bottom : inside.top, inside.size());
    }
};

/// Pictures as pieces of patches. A patch is a rectangle of pixels that the atlas stores whole, gutter included. A
/// piece may use any part of it, since inside a patch every pixel has its true neighbours.
struct Cut {
    std::vector<Image> patches;
    /// For each picture.
    std::vector<std::vector<Piece>> pieces;
};

enum class GridStyle : std::uint8_t {
    /// Whole cells, as they are.
    Plain,
    /// Each cell is trimmed to what is visible, and may be a mirror image of another.
    TrimmedAndMirrored
};

struct GridPlan {
    /// It must fit on a page.
    Size cell;
    GridStyle style = GridStyle::Plain;
    /// The cut is given up once its stored pixels and its quads cost this much.
    double costToBeatPixels = std::numeric_limits<double>::infinity();
    double quadPricePixels = 0;
};

/// Cells that are alike, gutters and all, share a patch.
[[nodiscard]] std::optional<Cut> cutByGrid(std::span<const Picture> pictures, const GridPlan& plan,
                                           const Settings& settings, const Work& work);

/// Cuts each picture in turn into parts of the patches stored so far, and new patches for the rest. It keeps low the
/// pixels stored plus `quadPricePixels` for each quad of each frame.
[[nodiscard]] Cut cutAdaptively(std::span<const Picture> pictures, float quadPricePixels, const Settings& settings,
                                const Work& work);

} // namespace posepress::sprites
