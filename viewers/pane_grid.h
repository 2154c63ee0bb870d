#pragma once

#include <QRectF>

namespace posepress {

/// Panes of one size, row after row. The last row may be short.
struct PaneGrid {
    std::size_t paneCount = 1;
    std::size_t rowCount = 1;

    [[nodiscard]] std::size_t columnCount() const { return (paneCount + rowCount - 1) / rowCount; }
    [[nodiscard]] QSizeF paneSize(QSizeF whole) const {
        return {whole.width() / static_cast<double>(columnCount()), whole.height() / static_cast<double>(rowCount)};
    }
    [[nodiscard]] QRectF areaOf(std::size_t pane, QSizeF whole) const {
        const QSizeF size = paneSize(whole);
        const std::size_t row = pane / columnCount();
        return {{static_cast<double>(pane % columnCount()) * size.width(), static_cast<double>(row) * size.height()},
                size};
    }
};

} // namespace posepress
