#include "codec/sprites/sheet_grid.h"

#include "codec/core/error.h"

namespace posepress::sprites {
namespace {

std::int64_t visibleIn(const Image& sheet, const Rect& area) {
    std::int64_t count = 0;
    for (int y = area.top; y < area.bottom; ++y)
        count += std::count_if(sheet.row(y) + area.left, sheet.row(y) + area.right, alphaOf);
    return count;
}

} // namespace

Size SheetGrid::cellsIn(Size sheet) const {
    const auto along = [&](int length, int side) {
        return std::max(0, length - marginPixels + spacingPixels) / (side + spacingPixels);
    };
    return {along(sheet.width, frame.width), along(sheet.height, frame.height)};
}

Rect SheetGrid::cell(int column, int row) const {
    return Rect::at(marginPixels + column * (frame.width + spacingPixels),
                    marginPixels + row * (frame.height + spacingPixels), frame);
}

std::vector<Rect> frameRects(const SheetGrid& grid, Size sheet) {
    const Size cells = grid.cellsIn(sheet);
    if (cells.area() == 0)
        throw Error("a frame of " + describe(grid.frame) +
                    (grid.marginPixels > 0 ? " after a margin of " + std::to_string(grid.marginPixels) : "") +
                    " lies outside the sheet, which is " + describe(sheet));
    const std::int64_t count = grid.count ? *grid.count : cells.area();
    if (count > cells.area())
        throw Error("the count is " + std::to_string(count) + ", but the sheet of " + describe(sheet) + " holds only " +
                    std::to_string(cells.area()) + " of " + describe(grid.frame));
    FrameAllowance().take(static_cast<std::size_t>(count), grid.frame);
    std::vector<Rect> rects;
    rects.reserve(static_cast<std::size_t>(count));
    for (int index = 0; index < count; ++index)
        rects.push_back(grid.cell(index % cells.width, index / cells.width));
    return rects;
}

std::vector<std::string> describeLeftovers(const SheetGrid& grid, const Image& sheet) {
    const Size cells = grid.cellsIn(sheet.size());
    const Rect last = grid.cell(cells.width - 1, cells.height - 1);
    std::vector<std::string> sentences;
    const auto describeStrip = [&](const Rect& strip, int thickness, const std::string& side) {
        // A sheet may end with its margin, with the spacing, or with neither.
        const std::int64_t visible = visibleIn(sheet, strip);
        if (thickness == 0 || thickness == grid.marginPixels || (thickness == grid.spacingPixels && visible == 0))
            return;
        sentences.push_back("frames of " + describe(grid.frame) + " do not divide the sheet of " +
                            describe(sheet.size()) + " evenly: a strip of " + describe(strip.size()) +
                            " is left over at the " + side + ", " +
                            (visible == 0 ? "all transparent" : "with " + std::to_string(visible) + " visible pixels"));
    };
    describeStrip({last.right, 0, sheet.width(), sheet.height()}, sheet.width() - last.right, "right");
    describeStrip({0, last.bottom, sheet.width(), sheet.height()}, sheet.height() - last.bottom, "bottom");

    int dropped = 0;
    for (int index = grid.count.value_or(static_cast<int>(cells.area())); index < cells.area(); ++index)
        dropped += visibleIn(sheet, grid.cell(index % cells.width, index / cells.width)) > 0;
    if (dropped > 0)
        sentences.push_back("the count leaves out " + std::to_string(dropped) +
                            (dropped == 1 ? " cell that is" : " cells that are") + " not blank");
    return sentences;
}

} // namespace posepress::sprites
