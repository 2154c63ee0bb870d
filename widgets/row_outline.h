#pragma once

#include "widgets/cell_axis.h"

#include <optional>
#include <span>
#include <vector>

namespace posepress {

/// A tree of rows as a list of lines, depth first. A collapsed row's line stands for its whole subtree. Idle rows
/// come last, and at first share one line.
class RowOutline {
public:
    /// For each row its parent, which is an earlier row. Below an idle row all are idle.
    explicit RowOutline(std::vector<std::optional<std::size_t>> parents = {}, const std::vector<bool>& isIdle = {});

    /// Whatever is folded.
    [[nodiscard]] bool hasRowsOf(const RowOutline& other) const {
        return parents_ == other.parents_ && order_ == other.order_ && idleCount_ == other.idleCount_;
    }
    [[nodiscard]] std::size_t lineCount() const { return lineStarts_.size() - 1; }
    /// The row that names a line.
    [[nodiscard]] std::size_t rowAt(std::size_t line) const { return order_[lineStarts_[line]]; }
    /// The line that shows a row, which may be a collapsed ancestor's.
    [[nodiscard]] std::size_t lineOf(std::size_t row) const;
    /// Every row that these lines stand for.
    [[nodiscard]] std::span<const std::size_t> rowsIn(CellRange lines) const;

    [[nodiscard]] std::size_t descendantCount(std::size_t row) const { return subtreeSizes_[row] - 1; }
    [[nodiscard]] bool isCollapsed(std::size_t row) const { return isCollapsed_[row]; }
    [[nodiscard]] std::size_t idleCount() const { return idleCount_; }
    /// Whether it is among the idle rows, and those share a line.
    [[nodiscard]] bool isFoldedAway(std::size_t row) const {
        return areIdleFolded_ && places_[row] + idleCount_ >= order_.size();
    }
    [[nodiscard]] bool canToggle(std::size_t row) const { return isFoldedAway(row) || descendantCount(row) > 0; }
    /// For a row that is folded away, it gives the idle rows their lines.
    void toggle(std::size_t row);
    void expandAll();
    void foldIdleRows();

private:
    void findLines();

    std::vector<std::optional<std::size_t>> parents_;
    std::vector<std::size_t> subtreeSizes_;
    /// The rows depth first, and each row's place among them.
    std::vector<std::size_t> order_;
    std::vector<std::size_t> places_;
    std::vector<bool> isCollapsed_;
    std::size_t idleCount_ = 0;
    bool areIdleFolded_ = false;
    /// Places in order_, and last its end.
    std::vector<std::size_t> lineStarts_;
};

} // namespace posepress
