#include "widgets/sprites/quad_chart.h"

#include "widgets/sprites/chunk_legend.h"
#include "widgets/text.h"

#include <QPainter>

namespace posepress {
namespace {

constexpr int gutterWidthInCharacters = 16;
constexpr int markHeight = 4;

} // namespace

QuadChart::QuadChart(QWidget* parent) : TimeView(gutterWidthInCharacters, parent) {}

void QuadChart::setSteps(std::vector<Step> steps) {
    steps_ = std::move(steps);
    CellWindow window = frames();
    window.setTotal(steps_.size());
    setFrames(window);
    redraw();
}

void QuadChart::paintPicture(QPainter& painter) const {
    if (steps_.empty())
        return;
    const QRect area = cellArea();
    const std::uint32_t most = std::ranges::max(steps_, {}, &Step::quads).quads;
    const int barRoom = area.height() - markHeight - 2;
    const CellAxis axis = frameAxis();
    for (int x = 0; x < area.width(); ++x) {
        const CellRange cells = axis.cellsAt(x);
        if (axis.pixelsPerCell() >= 5 && axis.cellsAt(x + 1).first != cells.first)
            continue;
        Step tallest;
        for (std::size_t index = cells.first; index < std::min(cells.end, steps_.size()); ++index) {
            const Step& step = steps_[index];
            tallest = {{},
                       std::max(tallest.quads, step.quads),
                       std::max(tallest.changedQuads, step.changedQuads),
                       tallest.isMarked || step.isMarked};
        }
        for (const auto& [count, color] : {std::pair(tallest.quads, ChunkLegend::keptColor),
                                           std::pair(tallest.changedQuads, ChunkLegend::changedColor)}) {
            const int height = qRound(barRoom * static_cast<double>(count) / std::max(most, 1U));
            painter.fillRect(area.left() + x, area.top() + barRoom - height, 1, height, color);
        }
        if (tallest.isMarked)
            painter.fillRect(area.left() + x, area.bottom() + 1 - markHeight, 1, markHeight, selectionColor);
    }

    QRect line(0, area.top() - 2, area.left() - padding, fontMetrics().height());
    for (const auto& [text, color] :
         {std::pair(formatCount(most, tr("quad"), tr("quads")), palette().color(QPalette::PlaceholderText)),
          std::pair(tr("kept"), ChunkLegend::keptColor.lighter(120)),
          std::pair(tr("redrawn"), ChunkLegend::changedColor)}) {
        painter.setPen(color);
        painter.drawText(line, Qt::AlignRight, text);
        line.translate(0, line.height());
    }
}

QString QuadChart::describe(QPoint position) const {
    if (position.x() < cellArea().left() || frameAt(position) >= steps_.size())
        return {};
    const Step& step = steps_[frameAt(position)];
    return tr("%1\n%2, %3 redrawn")
        .arg(step.name, formatCount(step.quads, tr("quad"), tr("quads")), QString::number(step.changedQuads));
}

} // namespace posepress
