#include "widgets/heatmap.h"

#include "widgets/text.h"
#include "widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>
#include <utility>

namespace posepress {
namespace {

constexpr int padding = 6;
constexpr int nameWidthInCharacters = 17;

/// The smallest of 1, 2, 5, 10, 20, 50… that is at least `least`.
std::size_t roundStep(double least) {
    for (std::size_t power = 1;; power *= 10) {
        for (const std::size_t step : {power, 2 * power, 5 * power}) {
            if (static_cast<double>(step) >= least)
                return step;
        }
    }
}

} // namespace

Heatmap::Heatmap(QWidget* parent) : QWidget(parent) {
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.9);
    setFont(small);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleName(tr("Error by bone and frame"));
}

void Heatmap::setClip(QStringList rowNames, std::size_t frameCount) {
    rowNames_ = std::move(rowNames);
    frameCount_ = frameCount;
    selectedRow_.reset();
    grid_ = {};
    cells_ = {};
    redrawBackdrop();
}

void Heatmap::setErrors(ErrorGrid grid) {
    if (grid.errorsMm == grid_.errorsMm)
        return;
    grid_ = std::move(grid);
    cells_ = {};
    redrawBackdrop();
}

void Heatmap::setTitle(const QString& title) {
    if (std::exchange(title_, title) != title)
        redrawBackdrop();
}

void Heatmap::setScale(const HeatScale& scale) {
    scale_ = scale;
    cells_ = {};
    redrawBackdrop();
}

void Heatmap::setPlayhead(double frame) {
    playheadFrame_ = frame;
    update();
}

void Heatmap::setSelectedRow(std::optional<std::size_t> row) {
    selectedRow_ = row;
    redrawBackdrop();
}

QRect Heatmap::rulerArea() const {
    const int left = nameWidthInCharacters * fontMetrics().averageCharWidth();
    return {left, 0, width() - left - 2 * padding, fontMetrics().height() + padding};
}

QRect Heatmap::cellArea() const {
    const QRect ruler = rulerArea();
    return {ruler.left(), ruler.height(), ruler.width(), height() - ruler.height() - padding};
}

QSize Heatmap::minimumSizeHint() const {
    return {3 * rulerArea().left(), 4 * rulerArea().height()};
}

CellAxis Heatmap::rowAxis() const {
    return {static_cast<std::size_t>(rowNames_.size()), std::max(cellArea().height(), 1)};
}

GridCell Heatmap::cellAt(QPoint position) const {
    const QPoint pixel = position - cellArea().topLeft();
    const CellRange frames = frameAxis().cellsAt(pixel.x());
    const CellRange rows = rowAxis().cellsAt(pixel.y());
    if (grid_.errorsMm && cellArea().contains(position))
        return grid_.worstIn(frames, rows);
    return {position.x() >= cellArea().right() ? frames.end - 1 : frames.first, rows.first};
}

int Heatmap::playheadX() const {
    return cellArea().left() + static_cast<int>(frameAxis().centreOf(playheadFrame_));
}

QString Heatmap::playheadLabel() const {
    return QString::number(static_cast<qint64>(playheadFrame_));
}

QRect Heatmap::playheadFlag() const {
    const int halfWidth = fontMetrics().horizontalAdvance(playheadLabel()) / 2 + padding;
    QRect flag(playheadX() - halfWidth, 2, 2 * halfWidth + 1, rulerArea().height() - 2);
    flag.moveRight(std::min(flag.right(), width() - 1));
    return flag;
}

QRect Heatmap::nameArea(std::size_t row) const {
    const int lineHeight = fontMetrics().height();
    const int centre = cellArea().top() + static_cast<int>(rowAxis().centreOf(static_cast<double>(row)));
    return {padding, std::max(centre - lineHeight / 2, cellArea().top() - 2), cellArea().left() - 2 * padding,
            lineHeight};
}

void Heatmap::mousePressEvent(QMouseEvent* event) {
    if (frameCount_ == 0 || event->button() != Qt::LeftButton)
        return;
    const GridCell cell = cellAt(event->pos());
    isScrubbing_ = event->pos().x() >= cellArea().left();
    if (isScrubbing_)
        emit framePicked(cell.frame);
    if (event->pos().y() >= cellArea().top())
        emit rowPicked(cell.row);
}

void Heatmap::mouseMoveEvent(QMouseEvent* event) {
    if (frameCount_ == 0)
        return;
    const GridCell cell = cellAt(event->pos());
    if (isScrubbing_ && event->buttons().testFlag(Qt::LeftButton))
        emit framePicked(cell.frame);

    if (event->pos().y() < cellArea().top()) {
        QToolTip::hideText();
        return;
    }
    QString text = rowNames_[static_cast<qsizetype>(cell.row)];
    if (grid_.errorsMm && cellArea().contains(event->pos()))
        text += '\n' + tr("Frame %1: %2").arg(cell.frame).arg(formatMm(grid_.atMm(cell)));
    QToolTip::showText(event->globalPosition().toPoint(), plainToolTip(text), this);
}

void Heatmap::leaveEvent(QEvent* /*event*/) {
    QToolTip::hideText();
}

void Heatmap::resizeEvent(QResizeEvent* /*event*/) {
    cells_ = {};
    redrawBackdrop();
}

void Heatmap::redrawBackdrop() {
    backdrop_ = {};
    update();
}

void Heatmap::paintEvent(QPaintEvent* /*event*/) {
    if (backdrop_.isNull())
        paintBackdrop();
    QPainter painter(this);
    painter.drawImage(rect(), backdrop_);
    if (frameCount_ > 0) {
        paintRuler(painter);
        paintPlayhead(painter);
    }
}

void Heatmap::paintBackdrop() {
    backdrop_ = QImage(size() * devicePixelRatio(), QImage::Format_RGB32);
    backdrop_.setDevicePixelRatio(devicePixelRatio());
    backdrop_.fill(palette().color(QPalette::Base));
    if (frameCount_ == 0 || cellArea().isEmpty())
        return;

    QPainter painter(&backdrop_);
    painter.setFont(font());
    painter.setPen(palette().color(QPalette::Text));
    painter.drawText(QPoint(padding, 2 + fontMetrics().ascent()), title_);
    paintNames(painter);
    if (grid_.errorsMm) {
        if (cells_.isNull())
            cells_ = grid_.toImage(cellArea().size() * devicePixelRatio(), scale_);
        painter.drawImage(cellArea(), cells_);
    } else {
        painter.fillRect(cellArea(), palette().window());
    }
    if (selectedRow_)
        paintSelection(painter, *selectedRow_);
}

void Heatmap::paintRuler(QPainter& painter) const {
    const QRect ruler = rulerArea();
    const QRect flag = playheadFlag();
    const CellAxis axis = frameAxis();
    const int labelWidth = fontMetrics().horizontalAdvance(QString::number(frameCount_)) + 4 * padding;
    const std::size_t step = roundStep(labelWidth / axis.pixelsPerCell());

    painter.setPen(palette().color(QPalette::PlaceholderText));
    for (std::size_t frame = 0; frame < frameCount_; frame += step) {
        const int x = ruler.left() + static_cast<int>(axis.centreOf(static_cast<double>(frame)));
        painter.drawLine(x, ruler.bottom() - 2, x, ruler.bottom());
        const QString label = QString::number(frame);
        const QRect area = fontMetrics().boundingRect(QRect(x, 2, 0, 0), Qt::AlignHCenter, label);
        if (!area.intersects(flag))
            painter.drawText(area, Qt::TextDontClip, label);
    }
}

void Heatmap::paintNames(QPainter& painter) const {
    const CellAxis axis = rowAxis();
    const auto step = static_cast<std::size_t>(std::ceil(fontMetrics().height() / axis.pixelsPerCell()));
    painter.setPen(palette().color(QPalette::PlaceholderText));
    for (std::size_t row = std::min(step, axis.cellCount) / 2; row < axis.cellCount; row += step) {
        const QRect area = nameArea(row);
        if (selectedRow_ && area.intersects(nameArea(*selectedRow_).adjusted(0, 2, 0, -2)))
            continue;
        paintName(painter, row);
        painter.drawLine(cellArea().left() - 3, area.center().y() + 1, cellArea().left() - 1, area.center().y() + 1);
    }
}

void Heatmap::paintName(QPainter& painter, std::size_t row) const {
    const QRect area = nameArea(row);
    // The end of a name says most: "mixamorig:LeftHand".
    painter.drawText(area, Qt::AlignRight,
                     fontMetrics().elidedText(rowNames_[static_cast<qsizetype>(row)], Qt::ElideLeft, area.width()));
}

void Heatmap::paintSelection(QPainter& painter, std::size_t row) const {
    painter.setPen(selectionColor);
    paintName(painter, row);

    const double rowHeight = rowAxis().pixelsPerCell();
    const int top = cellArea().top() + qRound(static_cast<double>(row) * rowHeight);
    painter.drawRect(cellArea().left() - 1, top - 1, cellArea().width() + 1, std::max(qRound(rowHeight), 1) + 1);
}

void Heatmap::paintPlayhead(QPainter& painter) const {
    const int x = playheadX();
    painter.fillRect(x - 1, cellArea().top(), 3, cellArea().height(), QColor(0, 0, 0, 90));
    painter.fillRect(x, cellArea().top(), 1, cellArea().height(), palette().highlightedText());

    const QRect flag = playheadFlag();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette().highlight());
    painter.drawRoundedRect(flag, 3, 3);
    painter.setPen(palette().color(QPalette::HighlightedText));
    painter.drawText(flag, Qt::AlignCenter, playheadLabel());
}

} // namespace posepress
