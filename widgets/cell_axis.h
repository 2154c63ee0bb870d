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
    std::size_t firstCell = 0;

    [[nodiscard]] CellRange cells() const { return {firstCell, firstCell + cellCount}; }
    [[nodiscard]] bool contains(std::size_t cell) const { return cell >= firstCell && cell < firstCell + cellCount; }
    [[nodiscard]] double pixelsPerCell() const { return pixelCount / static_cast<double>(cellCount); }
    [[nodiscard]] double centreOf(double cell) const {
        return (cell - static_cast<double>(firstCell) + 0.5) * pixelsPerCell();
    }
    /// How far along the axis a pixel is, from 0 to 1.
    [[nodiscard]] double shareAt(double pixel) const { return std::clamp(pixel / pixelCount, 0.0, 1.0); }

    /// The same cells over no more pixels than there are cells.
    [[nodiscard]] CellAxis withoutRepeats() const {
        return {cellCount, static_cast<int>(std::min(cellCount, static_cast<std::size_t>(pixelCount))), firstCell};
    }

    /// Never empty, and every cell belongs to some pixel. A pixel outside counts as the nearest inside.
    [[nodiscard]] CellRange cellsAt(int pixel) const {
        const auto inside = static_cast<std::size_t>(std::clamp(pixel, 0, pixelCount - 1));
        const auto pixels = static_cast<std::size_t>(pixelCount);
        if (cellCount > pixels)
            return {firstCell + inside * cellCount / pixels, firstCell + (inside + 1) * cellCount / pixels};
        const std::size_t underCentre = firstCell + (2 * inside + 1) * cellCount / (2 * pixels);
        return {underCentre, underCentre + 1};
    }
};

} // namespace posepress
