#include "widgets/row_outline.h"

namespace posepress {

RowOutline::RowOutline(std::vector<std::optional<std::size_t>> parents, const std::vector<bool>& isIdle)
    : parents_(std::move(parents)), subtreeSizes_(parents_.size(), 1), order_(parents_.size()),
      places_(parents_.size()) {
    const auto idles = [&](std::size_t row) { return row < isIdle.size() && isIdle[row]; };
    for (std::size_t row = parents_.size(); row-- > 0;) {
        idleCount_ += idles(row) ? 1 : 0;
        if (const std::optional<std::size_t> parent = parents_[row]; parent && idles(row) != idles(*parent))
            parents_[row].reset();
        if (const std::optional<std::size_t> parent = parents_[row])
            subtreeSizes_[*parent] += subtreeSizes_[row];
    }

    std::size_t nextRootPlace = 0;
    std::size_t nextIdlePlace = parents_.size() - idleCount_;
    std::vector<std::size_t> nextChildPlaces(parents_.size());
    for (std::size_t row = 0; row < parents_.size(); ++row) {
        const std::optional<std::size_t> parent = parents_[row];
        std::size_t& next = parent ? nextChildPlaces[*parent] : idles(row) ? nextIdlePlace : nextRootPlace;
        places_[row] = next;
        order_[next] = row;
        nextChildPlaces[row] = next + 1;
        next += subtreeSizes_[row];
    }
    isCollapsed_.assign(parents_.size(), false);
    foldIdleRows();
}

std::size_t RowOutline::lineOf(std::size_t row) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(lineStarts_, places_[row]) - lineStarts_.begin()) - 1;
}

std::span<const std::size_t> RowOutline::rowsIn(CellRange lines) const {
    return std::span(order_).subspan(lineStarts_[lines.first], lineStarts_[lines.end] - lineStarts_[lines.first]);
}

void RowOutline::toggle(std::size_t row) {
    if (isFoldedAway(row))
        areIdleFolded_ = false;
    else
        isCollapsed_[row] = !isCollapsed_[row] && descendantCount(row) > 0;
    findLines();
}

void RowOutline::foldIdleRows() {
    areIdleFolded_ = true;
    findLines();
}

void RowOutline::expandAll() {
    areIdleFolded_ = false;
    isCollapsed_.assign(parents_.size(), false);
    findLines();
}

void RowOutline::findLines() {
    lineStarts_.clear();
    for (std::size_t place = 0; place < order_.size();) {
        lineStarts_.push_back(place);
        const std::size_t row = order_[place];
        place += isFoldedAway(row) ? idleCount_ : isCollapsed_[row] ? subtreeSizes_[row] : 1;
    }
    lineStarts_.push_back(order_.size());
}

} // namespace posepress
