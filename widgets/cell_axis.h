#pragma once

#include <algorithm>
#include <cstddef>

namespace posepress {

/// The cells from `first` up to, but without, `end`.
struct CellRange {
    std::size_t first = 0;
    std::size_t end = 0;
};

/// Spreads frames or bones evenly over a run of pixels. There may be more of either, but at least one of each.
struct CellAxis {
    std::size_t cellCount = 1;
    int pixelCount = 1;

    [[nodiscard]] double pixelsPerCell() const { return pixelCount / static_cast<double>(cellCount); }
    [[nodiscard]] double centreOf(double cell) const { return (cell + 0.5) * pixelsPerCell(); }

    /// Never empty, and every cell belongs to some pixel. A pixel outside counts as the nearest inside.
    [[nodiscard]] CellRange cellsAt(int pixel) const {
        const auto inside = static_cast<std::size_t>(std::clamp(pixel, 0, pixelCount - 1));
        const auto pixels = static_cast<std::size_t>(pixelCount);
        if (cellCount > pixels)
            return {inside * cellCount / pixels, (inside + 1) * cellCount / pixels};
        const std::size_t underCentre = (2 * inside + 1) * cellCount / (2 * pixels);
        return {underCentre, underCentre + 1};
    }
};

} // namespace posepress
