#pragma once

#include "widgets/cell_axis.h"

#include <memory>
#include <span>
#include <vector>

namespace posepress {

struct GridCell {
    std::size_t frame = 0;
    std::size_t row = 0;
};

/// An error for each frame and row, with a pyramid of maxima over time, so that the worst of any run of frames takes a
/// few steps to find. Building one reads every cell, so do that off the UI thread.
class ErrorGrid {
public:
    /// The errors go frame after frame, and there is at least one. lowError() leaves out the idle rows.
    ErrorGrid(std::size_t rowCount, std::shared_ptr<const std::vector<float>> errors,
              const std::vector<bool>& isRowIdle = {});

    [[nodiscard]] std::size_t frameCount() const { return errors_->size() / rowCount_; }
    [[nodiscard]] std::size_t rowCount() const { return rowCount_; }
    [[nodiscard]] float at(GridCell cell) const { return (*errors_)[cell.frame * rowCount_ + cell.row]; }
    /// The first cell that has the largest error.
    [[nodiscard]] GridCell worst() const { return worst_; }

    /// A fifth of the errors are smaller, leaving out those that are as nothing beside the worst.
    [[nodiscard]] float lowError() const { return lowError_; }

    [[nodiscard]] std::vector<float> worstOfEachRow(CellRange frames) const;
    /// There is at least one row.
    [[nodiscard]] GridCell worstIn(CellRange frames, std::span<const std::size_t> rows) const;

private:
    /// Level 0 has the frames. A block of any other has the maxima of four blocks below.
    [[nodiscard]] std::span<const float> block(std::size_t level, std::size_t index) const;

    std::size_t rowCount_;
    std::shared_ptr<const std::vector<float>> errors_;
    std::vector<std::vector<float>> upperLevels_;
    GridCell worst_;
    float lowError_ = 0;
};

} // namespace posepress
