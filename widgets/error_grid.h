#pragma once

#include "widgets/cell_axis.h"
#include "widgets/heat_scale.h"

#include <QImage>

#include <memory>
#include <vector>

namespace posepress {

struct GridCell {
    std::size_t frame = 0;
    std::size_t row = 0;
};

/// An error for each frame and row.
struct ErrorGrid {
    std::size_t frameCount = 0;
    std::size_t rowCount = 0;
    /// Frame after frame. Null for no errors.
    std::shared_ptr<const std::vector<float>> errorsMm;

    [[nodiscard]] float atMm(GridCell cell) const { return (*errorsMm)[cell.frame * rowCount + cell.row]; }
    [[nodiscard]] GridCell worstIn(CellRange frames, CellRange rows) const;

    /// Frames run across and rows down. A pixel that covers several cells shows the worst, so no spike is lost.
    [[nodiscard]] QImage toImage(QSize size, const HeatScale& scale) const;
};

} // namespace posepress
