#pragma once

#include "widgets/cell_axis.h"

#include <optional>
#include <span>
#include <vector>

namespace posepress {

/// A tree of rows as a list of lines, depth first. A collapsed row's line stands for its whole subtree.
class RowOutline {
public:
    /// For each row its parent, which is an earlier row.
    explicit RowOutline(std::vector<std::optional<std::size_t>> parents = {});

    [[nodiscard]] const std::vector<std::optional<std::size_t>>& parents() const { return parents_; }
    [[nodiscard]] std::size_t lineCount() const { return lineStarts_.size() - 1; }
    /// The row that names a line.
    [[nodiscard]] std::size_t rowAt(std::size_t line) const { return order_[lineStarts_[line]]; }
    /// The line that shows a row, which may be a collapsed ancestor's.
    [[nodiscard]] std::size_t lineOf(std::size_t row) const;
    /// Every row that these lines stand for.
    [[nodiscard]] std::span<const std::size_t> rowsIn(CellRange lines) const;

    [[nodiscard]] std::size_t descendantCount(std::size_t row) const { return subtreeSizes_[row] - 1; }
    [[nodiscard]] bool isCollapsed(std::size_t row) const { return isCollapsed_[row]; }
    /// Does nothing for a row without children.
    void toggle(std::size_t row);
    void expandAll();

private:
    void findLines();

    std::vector<std::optional<std::size_t>> parents_;
    std::vector<std::size_t> subtreeSizes_;
    /// The rows depth first, and each row's place among them.
    std::vector<std::size_t> order_;
    std::vector<std::size_t> places_;
    std::vector<bool> isCollapsed_;
    /// Places in order_, and last its end.
    std::vector<std::size_t> lineStarts_;
};

} // namespace posepress
