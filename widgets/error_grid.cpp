#include "widgets/error_grid.h"

namespace posepress {

GridCell ErrorGrid::worstIn(CellRange frames, CellRange rows) const {
    GridCell worst{frames.first, rows.first};
    float worstMm = atMm(worst);
    for (std::size_t frame = frames.first; frame < frames.end; ++frame) {
        for (std::size_t row = rows.first; row < rows.end; ++row) {
            if (const float errorMm = atMm({frame, row}); errorMm > worstMm) {
                worst = {frame, row};
                worstMm = errorMm;
            }
        }
    }
    return worst;
}

QImage ErrorGrid::toImage(QSize size, const HeatScale& scale) const {
    // Each cell is coloured once, however many pixels it gets.
    const CellAxis columns{frameCount, static_cast<int>(std::min(frameCount, static_cast<std::size_t>(size.width())))};
    const CellAxis lines{rowCount, static_cast<int>(std::min(rowCount, static_cast<std::size_t>(size.height())))};
    QImage image(columns.pixelCount, lines.pixelCount, QImage::Format_RGB32);
    for (int x = 0; x < image.width(); ++x) {
        for (int y = 0; y < image.height(); ++y)
            image.setPixel(x, y, HeatScale::color(scale.heat(atMm(worstIn(columns.cellsAt(x), lines.cellsAt(y))))));
    }
    return image.scaled(size);
}

} // namespace posepress
