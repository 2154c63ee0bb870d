#include "widgets/heatmap.h"

#include "widgets/text.h"
#include "widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <utility>

namespace posepress {
namespace {

constexpr int gutterWidthInCharacters = 22;
/// Between a name and the cells, for the arrow that folds its subtree.
constexpr int arrowWidth = 14;

} // namespace

Heatmap::Heatmap(QWidget* parent) : TimeView(gutterWidthInCharacters, parent) {
    setAccessibleName(tr("Error by bone and frame"));
}

void Heatmap::setClip(QStringList rowNames, RowOutline outline, std::size_t frameCount) {
    if (rowNames != rowNames_ || !outline.hasRowsOf(outline_)) {
        rowNames_ = std::move(rowNames);
        commonPrefix_ = commonNamespace(rowNames_);
        outline_ = std::move(outline);
        lines_ = CellWindow(outline_.lineCount());
    }
    selectedRow_.reset();
    grid_.reset();
    if (frameCount != frames().total())
        setFrames(CellWindow(frameCount));
    redraw();
}

void Heatmap::setErrors(std::shared_ptr<const ErrorGrid> grid) {
    if (grid == grid_)
        return;
    grid_ = std::move(grid);
    redraw();
}

void Heatmap::setTitle(const QString& title) {
    if (std::exchange(title_, title) != title)
        redraw();
}

void Heatmap::setScale(const HeatScale& scale) {
    if (std::exchange(scale_, scale) != scale)
        redraw();
}

void Heatmap::setSelectedRow(std::optional<std::size_t> row) {
    selectedRow_ = row;
    if (row)
        lines_.reveal(outline_.lineOf(*row));
    redraw();
}

void Heatmap::toggleRow(std::size_t row) {
    outline_.toggle(row);
    lines_.setTotal(outline_.lineCount());
    redraw();
}

void Heatmap::expandAll() {
    outline_.expandAll();
    lines_.setTotal(outline_.lineCount());
    redraw();
}

void Heatmap::foldIdleRows() {
    outline_.foldIdleRows();
    lines_.setTotal(outline_.lineCount());
    redraw();
}

void Heatmap::zoomToFit() {
    lines_ = CellWindow(outline_.lineCount());
    setFrames(CellWindow(frames().total()));
    redraw();
}

GridCell Heatmap::cellAt(QPoint position) const {
    const QPoint pixel = position - cellArea().topLeft();
    const std::span<const std::size_t> rows = outline_.rowsIn(lineAxis().cellsAt(pixel.y()));
    if (grid_ && cellArea().contains(position))
        return grid_->worstIn(frameAxis().cellsAt(pixel.x()), rows);

    GridCell cell{TimeView::frameAt(position), rows.front()};
    for (const std::size_t line : namedLines()) {
        if (isInGutter(position) && position.y() >= nameArea(line).top() && position.y() <= nameArea(line).bottom())
            cell.row = outline_.rowAt(line);
    }
    return cell;
}

bool Heatmap::isInGutter(QPoint position) const {
    return position.x() < cellArea().left() && position.y() >= cellArea().top();
}

std::size_t Heatmap::frameAt(QPoint position) const {
    return cellAt(position).frame;
}

QString Heatmap::describe(QPoint position) const {
    const GridCell cell = cellAt(position);
    const auto nameOf = [this](std::size_t row) { return rowNames_[static_cast<qsizetype>(row)]; };
    QString text = nameOf(cell.row);
    if (outline_.isFoldedAway(cell.row))
        text = isInGutter(position) ? tr("The bones that move no vertex") : tr("%1, which moves no vertex").arg(text);
    else if (const std::size_t shown = outline_.rowAt(outline_.lineOf(cell.row)); shown != cell.row)
        text = tr("%1, under %2").arg(text, nameOf(shown));

    if (grid_ && cellArea().contains(position))
        return text + '\n' + tr("Frame %1: %2").arg(cell.frame).arg(scale_.format(grid_->at(cell)));
    if (isInGutter(position))
        return text + '\n' + tr("Wheel here to zoom the rows. An arrow folds a subtree into its worst error.");
    return text;
}

void Heatmap::pan(QPointF drag) {
    lines_.pan(-drag.y());
    TimeView::pan(drag);
    redraw();
}

void Heatmap::mousePressEvent(QMouseEvent* event) {
    const QPoint position = event->pos();
    if (frames().total() == 0 || event->button() != Qt::LeftButton || isPanning(*event) ||
        position.y() < cellArea().top()) {
        TimeView::mousePressEvent(event);
        return;
    }
    const std::size_t row = cellAt(position).row;
    TimeView::mousePressEvent(event);
    if (isInGutter(position) && position.x() >= cellArea().left() - arrowWidth && outline_.canToggle(row))
        toggleRow(row);
    else
        emit rowPicked(row);
}

void Heatmap::mouseDoubleClickEvent(QMouseEvent* event) {
    // The first click may have folded rows away and brought another under the pointer.
    if (!isInGutter(event->pos()))
        mousePressEvent(event);
}

void Heatmap::wheelEvent(QWheelEvent* event) {
    if (!isInGutter(event->position().toPoint()) && !event->modifiers().testFlag(Qt::ControlModifier)) {
        TimeView::wheelEvent(event);
        return;
    }
    lines_.zoom(zoomFactor(*event), lineAxis().shareAt(event->position().y() - cellArea().top()));
    redraw();
}

QRect Heatmap::nameArea(std::size_t line) const {
    const int lineHeight = fontMetrics().height();
    const int centre = cellArea().top() + static_cast<int>(lineAxis().centreOf(static_cast<double>(line)));
    return {
        padding,
        std::clamp(centre - lineHeight / 2, cellArea().top() - 2, std::max(height() - lineHeight, cellArea().top())),
        cellArea().left() - padding - arrowWidth, lineHeight};
}

std::size_t Heatmap::nameStep() const {
    return static_cast<std::size_t>(std::ceil(fontMetrics().height() / lineAxis().pixelsPerCell()));
}

std::vector<std::size_t> Heatmap::namedLines() const {
    const CellAxis axis = lineAxis();
    std::vector<std::size_t> lines;
    const auto addIfRoom = [&](std::size_t line) {
        const QRect area = nameArea(line).adjusted(0, 2, 0, -2);
        if (std::ranges::none_of(lines, [&](std::size_t named) { return area.intersects(nameArea(named)); }))
            lines.push_back(line);
    };
    // Where not all names fit, the selection and the folded rows come first.
    if (const std::optional<std::size_t> line = selectedLine())
        lines.push_back(*line);
    for (std::size_t line = axis.firstCell; axis.contains(line); ++line) {
        if (outline_.isCollapsed(outline_.rowAt(line)) || outline_.isFoldedAway(outline_.rowAt(line)))
            addIfRoom(line);
    }
    const std::size_t step = nameStep();
    for (std::size_t line = axis.firstCell + std::min(step, axis.cellCount) / 2; axis.contains(line); line += step)
        addIfRoom(line);
    return lines;
}

std::optional<std::size_t> Heatmap::selectedLine() const {
    if (!selectedRow_)
        return std::nullopt;
    const std::size_t line = outline_.lineOf(*selectedRow_);
    return lineAxis().contains(line) ? std::optional(line) : std::nullopt;
}

QImage Heatmap::cellImage(QSize size) const {
    // Each cell is coloured once, however many pixels it gets.
    const CellAxis columns = frames().axis(size.width()).withoutRepeats();
    const CellAxis lines = lines_.axis(size.height()).withoutRepeats();
    std::vector<std::span<const std::size_t>> rowsOfPixel;
    rowsOfPixel.reserve(static_cast<std::size_t>(lines.pixelCount));
    for (int y = 0; y < lines.pixelCount; ++y)
        rowsOfPixel.push_back(outline_.rowsIn(lines.cellsAt(y)));

    QImage image(columns.pixelCount, lines.pixelCount, QImage::Format_RGB32);
    for (int x = 0; x < image.width(); ++x) {
        const std::vector<float> maxima = grid_->worstOfEachRow(columns.cellsAt(x));
        for (int y = 0; const std::span<const std::size_t> rows : rowsOfPixel) {
            float worst = 0;
            for (const std::size_t row : rows)
                worst = std::max(worst, maxima[row]);
            image.setPixel(x, y++, scale_.colorOf(worst));
        }
    }
    return image.scaled(size);
}

void Heatmap::paintPicture(QPainter& painter) const {
    const QRect cells = cellArea();
    painter.setPen(palette().color(QPalette::Text));
    painter.drawText(QPoint(padding, 2 + fontMetrics().ascent()), title_);
    if (grid_)
        painter.drawImage(cells, cellImage(cells.size() * devicePixelRatio()));
    else
        painter.fillRect(cells, palette().window());
    paintScrollMark(painter, QRectF(cells.right() + 4, cells.top(), 3, cells.height()), lines_);

    if (const std::optional<std::size_t> line = selectedLine()) {
        const CellAxis axis = lineAxis();
        const int top = cells.top() + qRound(static_cast<double>(*line - axis.firstCell) * axis.pixelsPerCell());
        painter.setPen(selectionColor);
        painter.drawRect(cells.left() - 1, top - 1, cells.width() + 1, std::max(qRound(axis.pixelsPerCell()), 1) + 1);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    for (const std::size_t line : namedLines())
        paintName(painter, line);
}

void Heatmap::paintName(QPainter& painter, std::size_t line) const {
    const std::size_t row = outline_.rowAt(line);
    const bool isCollapsed = outline_.isCollapsed(row) || outline_.isFoldedAway(row);
    const QColor plainColor = palette().color(isCollapsed ? QPalette::Text : QPalette::PlaceholderText);
    const QColor color = line == selectedLine() ? selectionColor : plainColor;
    QString name = rowNames_[static_cast<qsizetype>(row)];
    if (name.startsWith(commonPrefix_))
        name.remove(0, commonPrefix_.size());
    if (outline_.isFoldedAway(row))
        name = tr("%1 without skin").arg(outline_.idleCount());
    else if (isCollapsed)
        name += QString(" +%1").arg(outline_.descendantCount(row));

    const QRect area = nameArea(line);
    painter.setPen(color);
    // The end of a name says most: "mixamorig:LeftHand".
    painter.drawText(area, Qt::AlignRight, fontMetrics().elidedText(name, Qt::ElideLeft, area.width()));
    if (!outline_.canToggle(row))
        return;
    const QPolygonF arrow =
        isCollapsed ? QPolygonF({{-2, -3.5}, {3, 0}, {-2, 3.5}}) : QPolygonF({{-3.5, -2}, {3.5, -2}, {0, 2.5}});
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawPolygon(arrow.translated(cellArea().left() - arrowWidth / 2.0, QRectF(area).center().y()));
}

} // namespace posepress
