#include "widgets/prepare/range_lane.h"

#include "widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>

namespace posepress {
namespace {

constexpr double handlePixels = 7;

} // namespace

RangeLane::RangeLane(const TimeView& view) : TimeLane(view, tr("Range")) {
    setObjectName("rangeLane");
    setAccessibleDescription(tr("The frames to trim to, or to make a clip of. I and O put its ends at the playhead."));
    setCursor(Qt::SizeHorCursor);
}

void RangeLane::setRange(FrameRange range) {
    range_ = range;
    update();
}

void RangeLane::setParts(std::vector<TakePart> parts) {
    parts_ = std::move(parts);
    update();
}

QRectF RangeLane::handleOf(End end) const {
    const double left = end == End::First ? xOf(static_cast<double>(range_.first)) - handlePixels
                                          : xOf(static_cast<double>(range_.last));
    return {left, 0, handlePixels, static_cast<double>(track().height())};
}

void RangeLane::paintLane(QPainter& painter) const {
    const QRectF span(handleOf(End::First).topRight(), handleOf(End::Last).bottomLeft());
    const bool isWhole = range_.first == 0 && range_.last + 1 >= frameCount();
    painter.fillRect(span, isWhole ? palette().button() : palette().highlight());
    for (const TakePart& part : parts_) {
        const QRectF band(QPointF(xOf(part.firstFrame) + 1, 2), QPointF(xOf(part.lastFrame) - 1, span.bottom() - 1));
        painter.setPen(Qt::NoPen);
        painter.setBrush(series::green.darker(150));
        painter.drawRoundedRect(band, 2, 2);
        const QRectF shown = band.intersected(track());
        painter.setPen(palette().color(QPalette::HighlightedText));
        painter.drawText(shown, Qt::AlignCenter,
                         fontMetrics().elidedText(part.name, Qt::ElideRight, static_cast<int>(shown.width()) - 2));
    }
    for (const End end : {End::First, End::Last}) {
        const QRectF handle = handleOf(end);
        painter.setPen(Qt::NoPen);
        painter.setBrush(dragged_ == end ? palette().highlightedText() : palette().link());
        painter.drawRoundedRect(handle, 2, 2);
        painter.fillRect(handle.adjusted(3, 4, -3, -4), palette().base());
    }
}

QString RangeLane::describe(QPoint position) const {
    QStringList lines{tr("Frames %1 to %2").arg(range_.first).arg(range_.last)};
    for (const TakePart& part : parts_) {
        if (position.x() >= xOf(part.firstFrame) && position.x() <= xOf(part.lastFrame))
            lines.append(tr("%1 is cut from frames %2 to %3")
                             .arg(part.name, QString::number(part.firstFrame), QString::number(part.lastFrame)));
    }
    lines.append(tr("Drag a handle, or press I and O. Then trim, or make a new clip, under Prepare."));
    return lines.join('\n');
}

void RangeLane::mousePressEvent(QMouseEvent* event) {
    const double x = event->position().x();
    if (event->button() != Qt::LeftButton || frameCount() < 2 || x < track().left() - handlePixels)
        return;
    const auto distanceTo = [&](End end) { return std::abs(handleOf(end).center().x() - x); };
    const End end = distanceTo(End::First) <= distanceTo(End::Last) ? End::First : End::Last;
    const std::size_t frame = end == End::First ? range_.first : range_.last;
    dragged_ = end;
    // A handle that is taken hold of stays where it is. From further away it comes to the pointer.
    if (distanceTo(end) <= handlePixels) {
        gripPixels_ = static_cast<int>(xOf(static_cast<double>(frame)) - x);
        emit framePicked(frame);
    } else {
        gripPixels_ = 0;
        dragTo(event->pos().x());
    }
    update();
}

void RangeLane::mouseMoveEvent(QMouseEvent* event) {
    if (dragged_ && frameCount() >= 2)
        dragTo(event->pos().x() + gripPixels_);
}

void RangeLane::mouseReleaseEvent(QMouseEvent* /*event*/) {
    dragged_.reset();
    update();
}

void RangeLane::dragTo(int x) {
    FrameRange range = range_;
    if (dragged_ == End::First)
        range.first = std::min(frameAt(x), std::max<std::size_t>(range.last, 1) - 1);
    else
        range.last = std::max(frameAt(x), range.first + 1);
    emit rangeEdited(range);
    emit framePicked(dragged_ == End::First ? range.first : range.last);
}

} // namespace posepress
