#include "widgets/sprites/chunk_legend.h"

#include "widgets/heat_scale.h"

#include <QPainter>

#include <cmath>

namespace posepress {

QRgb ChunkLegend::colorOfUses(double uses) {
    return HeatScale::color(static_cast<float>(std::clamp(std::log2(uses) / 8, 0.0, 1.0)));
}

QRgb ChunkLegend::colorOfError(int step) {
    return HeatScale::color(static_cast<float>(std::min(1.0, 0.1 + 0.15 * std::log2(step))));
}

ChunkLegend::ChunkLegend(QWidget* parent) : QWidget(parent) {
    setFont(smallFont(font()));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

void ChunkLegend::setOverlay(ChunkOverlay overlay) {
    overlay_ = overlay;
    update();
}

QSize ChunkLegend::sizeHint() const {
    return {3 * fontMetrics().horizontalAdvance(tr("Redrawn") + "   "), fontMetrics().height() + 11};
}

void ChunkLegend::paintEvent(QPaintEvent* /*event*/) {
    const QBrush hatch(palette().color(QPalette::PlaceholderText), Qt::BDiagPattern);
    QList<std::pair<QBrush, QString>> keys;
    if (overlay_ == ChunkOverlay::Kinds)
        keys = {{hatch, tr("Blank")}, {uniqueColor, tr("Unique")}, {reusedColor, tr("Reused")}};
    if (overlay_ == ChunkOverlay::Changes)
        keys = {{hatch, tr("Blank")}, {changedColor, tr("Redrawn")}, {keptColor, tr("Kept")}};
    for (int uses = 1; uses <= 256 && overlay_ == ChunkOverlay::UseCounts; uses *= 4)
        keys.emplace_back(QColor(colorOfUses(uses)), tr("%1×").arg(uses));
    for (int step = 1; step <= 64 && overlay_ == ChunkOverlay::Errors; step *= 2)
        keys.emplace_back(QColor(colorOfError(step)), QString::number(step));

    QPainter painter(this);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    for (int index = 0; index < keys.size(); ++index) {
        const int pitch = width() / static_cast<int>(keys.size());
        const QRect bar(index * pitch + 2, 1, pitch - 4, 8);
        painter.fillRect(bar, palette().shadow());
        painter.fillRect(bar, keys[index].first);
        painter.drawText(QRect(index * pitch, 0, pitch, height()), Qt::AlignHCenter | Qt::AlignBottom,
                         keys[index].second);
    }
}

} // namespace posepress
