#pragma once

#include "widgets/cell_axis.h"

#include <cmath>

namespace posepress {

/// The part of a run of frames or rows that is in view. It keeps fractions, so that small steps add up.
class CellWindow {
public:
    /// Shows them all.
    explicit CellWindow(std::size_t total = 0) : total_(static_cast<double>(total)), count_(total_) {}

    [[nodiscard]] std::size_t total() const { return static_cast<std::size_t>(total_); }
    [[nodiscard]] bool isZoomed() const { return axis(1).cellCount < total(); }

    /// The whole cells in view, spread over the pixels.
    [[nodiscard]] CellAxis axis(int pixelCount) const {
        const auto count = static_cast<std::size_t>(std::round(count_));
        const std::size_t first = std::min(static_cast<std::size_t>(std::round(first_)), total() - count);
        return {std::max<std::size_t>(count, 1), std::max(pixelCount, 1), first};
    }

    /// A factor above 1 shows fewer cells. What is at `pivotShare` of the view stays there.
    void zoom(double factor, double pivotShare) {
        const double pivot = first_ + pivotShare * count_;
        count_ = std::clamp(count_ / factor, std::min(fewestCells, total_), total_);
        moveTo(pivot - pivotShare * count_);
    }

    void pan(double shareOfView) { moveTo(first_ + shareOfView * count_); }

    /// Centres on a cell that is out of view.
    void reveal(std::size_t cell) {
        if (!axis(1).contains(cell))
            moveTo(static_cast<double>(cell) + 0.5 - count_ / 2);
    }

    /// Keeps the zoom and the place as far as they fit.
    void setTotal(std::size_t total) {
        const bool wasZoomed = isZoomed();
        total_ = static_cast<double>(total);
        count_ = wasZoomed ? std::min(count_, total_) : total_;
        moveTo(first_);
    }

    bool operator==(const CellWindow&) const = default;

private:
    static constexpr double fewestCells = 4;

    void moveTo(double first) { first_ = std::clamp(first, 0.0, total_ - count_); }

    double total_;
    double first_ = 0;
    double count_;
};

} // namespace posepress
