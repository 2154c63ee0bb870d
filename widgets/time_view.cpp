#include "widgets/time_view.h"

#include "widgets/text.h"
#include "widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <utility>

namespace posepress {
namespace {

constexpr double zoomPerWheelStep = 1.4;
constexpr double panSharePerWheelStep = 0.1;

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

TimeView::TimeView(int gutterWidthInCharacters, QWidget* parent)
    : QWidget(parent), gutterWidthInCharacters_(gutterWidthInCharacters) {
    setFont(smallFont(font()));
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void TimeView::setFrames(const CellWindow& frames) {
    if (std::exchange(frames_, frames) == frames)
        return;
    redraw();
    emit framesChanged(frames_);
}

void TimeView::zoomFrames(double factor) {
    if (frames_.total() == 0)
        return;
    CellWindow frames = frames_;
    frames.zoom(factor, frameAxis().shareAt(frameAxis().centreOf(playheadFrame_)));
    setFrames(frames);
}

void TimeView::setPlayhead(double frame) {
    playheadFrame_ = frame;
    CellWindow frames = frames_;
    frames.reveal(static_cast<std::size_t>(frame));
    setFrames(frames);
    update();
}

QRect TimeView::rulerArea() const {
    const int left = gutterWidthInCharacters_ * fontMetrics().averageCharWidth();
    return {left, 0, width() - left - 2 * padding, fontMetrics().height() + padding};
}

QRect TimeView::cellArea() const {
    const QRect ruler = rulerArea();
    return {ruler.left(), ruler.height(), ruler.width(), height() - ruler.height() - padding};
}

QSize TimeView::minimumSizeHint() const {
    return {3 * rulerArea().left(), 4 * rulerArea().height()};
}

std::size_t TimeView::frameAt(QPoint position) const {
    const CellRange frames = frameAxis().cellsAt(position.x() - cellArea().left());
    return position.x() >= cellArea().right() ? frames.end - 1 : frames.first;
}

void TimeView::pan(QPointF drag) {
    CellWindow frames = frames_;
    frames.pan(-drag.x());
    setFrames(frames);
}

void TimeView::redraw() {
    backdrop_ = {};
    update();
}

bool TimeView::isPanning(const QMouseEvent& event) {
    return event.buttons().testFlag(Qt::MiddleButton) ||
           (event.buttons().testFlag(Qt::LeftButton) && event.modifiers().testFlag(Qt::ShiftModifier));
}

double TimeView::zoomFactor(const QWheelEvent& event) {
    return std::pow(zoomPerWheelStep, event.angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep});
}

void TimeView::mousePressEvent(QMouseEvent* event) {
    lastMousePosition_ = event->pos();
    isScrubbing_ = frames_.total() > 0 && event->button() == Qt::LeftButton && !isPanning(*event) &&
                   event->pos().x() >= cellArea().left();
    if (isScrubbing_)
        emit framePicked(frameAt(event->pos()));
}

void TimeView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF step = event->pos() - std::exchange(lastMousePosition_, event->pos());
    if (frames_.total() == 0 || cellArea().isEmpty())
        return;
    if (isPanning(*event))
        pan({step.x() / cellArea().width(), step.y() / cellArea().height()});
    else if (isScrubbing_ && event->buttons().testFlag(Qt::LeftButton))
        emit framePicked(frameAt(event->pos()));

    const QString text = isPanning(*event) || event->pos().y() < cellArea().top() ? QString() : describe(event->pos());
    if (text.isEmpty())
        QToolTip::hideText();
    else
        QToolTip::showText(event->globalPosition().toPoint(), plainToolTip(text), this);
}

void TimeView::wheelEvent(QWheelEvent* event) {
    CellWindow frames = frames_;
    frames.zoom(zoomFactor(*event), frameAxis().shareAt(event->position().x() - cellArea().left()));
    frames.pan(-panSharePerWheelStep * event->angleDelta().x() / double{QWheelEvent::DefaultDeltasPerStep});
    setFrames(frames);
    QToolTip::hideText();
}

void TimeView::leaveEvent(QEvent* /*event*/) {
    QToolTip::hideText();
}

void TimeView::resizeEvent(QResizeEvent* /*event*/) {
    redraw();
}

int TimeView::playheadX() const {
    return cellArea().left() + static_cast<int>(frameAxis().centreOf(playheadFrame_));
}

QString TimeView::playheadLabel() const {
    return QString::number(static_cast<qint64>(playheadFrame_));
}

QRect TimeView::playheadFlag() const {
    if (!frameAxis().contains(static_cast<std::size_t>(playheadFrame_)))
        return {};
    const int halfWidth = fontMetrics().horizontalAdvance(playheadLabel()) / 2 + padding;
    QRect flag(playheadX() - halfWidth, 2, 2 * halfWidth + 1, rulerArea().height() - 2);
    flag.moveRight(std::min(flag.right(), width() - 1));
    return flag;
}

void TimeView::paintEvent(QPaintEvent* /*event*/) {
    if (backdrop_.isNull())
        paintBackdrop();
    QPainter painter(this);
    painter.drawImage(rect(), backdrop_);
    if (frames_.total() > 0) {
        paintRuler(painter);
        paintPlayhead(painter);
    }
}

void TimeView::paintBackdrop() {
    backdrop_ = QImage(size() * devicePixelRatio(), QImage::Format_RGB32);
    backdrop_.setDevicePixelRatio(devicePixelRatio());
    backdrop_.fill(palette().color(QPalette::Base));
    const QRect cells = cellArea();
    if (frames_.total() == 0 || cells.isEmpty())
        return;

    QPainter painter(&backdrop_);
    painter.setFont(font());
    paintScrollMark(painter, QRectF(cells.left(), cells.bottom() + 3, cells.width(), 3), frames_);
    paintPicture(painter);
}

void TimeView::paintScrollMark(QPainter& painter, const QRectF& track, const CellWindow& window) const {
    if (!window.isZoomed())
        return;
    const CellAxis shown = window.axis(1);
    const double length = std::max(track.width(), track.height());
    const double pixelsPerCell = length / static_cast<double>(window.total());
    const double markLength = std::max<double>(static_cast<double>(shown.cellCount) * pixelsPerCell, padding);
    const double before = std::min(static_cast<double>(shown.firstCell) * pixelsPerCell, length - markLength);
    const double after = length - before - markLength;
    painter.fillRect(track, palette().button());
    painter.fillRect(track.width() > track.height() ? track.adjusted(before, 0, -after, 0)
                                                    : track.adjusted(0, before, 0, -after),
                     palette().link());
}

void TimeView::paintRuler(QPainter& painter) const {
    const QRect ruler = rulerArea();
    const QRect flag = playheadFlag();
    const CellAxis axis = frameAxis();
    const int labelWidth = fontMetrics().horizontalAdvance(QString::number(frames_.total())) + 4 * padding;
    const std::size_t step = roundStep(labelWidth / axis.pixelsPerCell());

    painter.setPen(palette().color(QPalette::PlaceholderText));
    for (std::size_t frame = (axis.firstCell + step - 1) / step * step; axis.contains(frame); frame += step) {
        const int x = ruler.left() + static_cast<int>(axis.centreOf(static_cast<double>(frame)));
        painter.drawLine(x, ruler.bottom() - 2, x, ruler.bottom());
        const QString label = QString::number(frame);
        const QRect area = fontMetrics().boundingRect(QRect(x, 2, 0, 0), Qt::AlignHCenter, label);
        if (!area.intersects(flag) && area.right() < width())
            painter.drawText(area, Qt::TextDontClip, label);
    }
}

void TimeView::paintPlayhead(QPainter& painter) const {
    const QRect flag = playheadFlag();
    if (flag.isEmpty())
        return;
    const int x = playheadX();
    painter.fillRect(x - 1, cellArea().top(), 3, cellArea().height(), QColor(0, 0, 0, 90));
    painter.fillRect(x, cellArea().top(), 1, cellArea().height(), palette().highlightedText());

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette().highlight());
    painter.drawRoundedRect(flag, 3, 3);
    painter.setPen(palette().color(QPalette::HighlightedText));
    painter.drawText(flag, Qt::AlignCenter, playheadLabel());
}

} // namespace posepress
