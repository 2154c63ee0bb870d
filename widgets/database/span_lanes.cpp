#include "widgets/database/span_lanes.h"

#include "widgets/project/marks.h"
#include "widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <utility>

namespace posepress {
namespace {

/// As the heatmap's, so that their frames line up.
constexpr int gutterWidthInCharacters = 19;
constexpr int clickSlackPixels = 4;
/// More lanes than this share the same height.
constexpr std::size_t mostFullLanes = 7;

} // namespace

SpanLanes::SpanLanes(QWidget* parent) : TimeView(gutterWidthInCharacters, parent) {
    setAccessibleName(tr("Stretches of frames"));
}

void SpanLanes::setLanes(std::vector<Lane> lanes) {
    if (!std::ranges::equal(lanes, lanes_, {}, &Lane::name, &Lane::name))
        drag_.reset();
    lanes_ = std::move(lanes);
    redraw();
}

QRect SpanLanes::laneArea(std::size_t lane) const {
    const QRect cells = cellArea();
    const int height = cells.height() / static_cast<int>(lanes_.size());
    return {cells.left(), cells.top() + static_cast<int>(lane) * height, cells.width(), height};
}

std::optional<std::size_t> SpanLanes::laneAt(QPoint position) const {
    for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
        if (position.y() >= laneArea(lane).top() && position.y() <= laneArea(lane).bottom())
            return lane;
    }
    return std::nullopt;
}

const LaneSpan* SpanLanes::spanAt(QPoint position) const {
    const std::optional<std::size_t> lane = laneAt(position);
    if (!lane || !cellArea().contains(position))
        return nullptr;
    const std::size_t frame = frameAt(position);
    const auto span = std::ranges::find_if(lanes_[*lane].spans, [frame](const LaneSpan& each) {
        return frame >= each.frames.first && frame < each.frames.end;
    });
    return span == lanes_[*lane].spans.end() ? nullptr : &*span;
}

QSize SpanLanes::sizeHint() const {
    const auto laneCount = static_cast<int>(std::clamp<std::size_t>(lanes_.size(), 1, mostFullLanes));
    return {minimumSizeHint().width(), rulerArea().height() + laneCount * (fontMetrics().height() + 3) + padding};
}

QString SpanLanes::describe(QPoint position) const {
    const std::optional<std::size_t> lane = laneAt(position);
    if (drag_ && drag_->frames)
        return tr("Frames %1 to %2").arg(drag_->frames->first).arg(drag_->frames->end - 1);
    if (!lane)
        return {};
    const LaneSpan* span = spanAt(position);
    return ((span ? span->toolTip : lanes_[*lane].name) + '\n' + lanes_[*lane].hint).trimmed();
}

void SpanLanes::mousePressEvent(QMouseEvent* event) {
    const QPoint position = event->pos();
    const std::optional<std::size_t> lane = laneAt(position);
    // Another button calls a drag off.
    drag_.reset();
    if (lane && lanes_[*lane].isEditable && event->buttons() == Qt::LeftButton && !isPanning(*event) &&
        cellArea().contains(position))
        drag_ = {*lane, position, frameAt(position), spanAt(position) != nullptr};
    redraw();
    TimeView::mousePressEvent(event);
}

void SpanLanes::mouseMoveEvent(QMouseEvent* event) {
    if (drag_ && (drag_->frames || std::abs(event->pos().x() - drag_->start.x()) > clickSlackPixels)) {
        const std::size_t frame = frameAt(event->pos());
        drag_->frames = {std::min(frame, drag_->startFrame), std::max(frame, drag_->startFrame) + 1};
        redraw();
    }
    const std::optional<std::size_t> lane = laneAt(event->pos());
    const bool canEdit = lane && lanes_[*lane].isEditable && cellArea().contains(event->pos());
    setCursor(drag_ || canEdit ? Qt::IBeamCursor : Qt::ArrowCursor);
    TimeView::mouseMoveEvent(event);
}

void SpanLanes::mouseReleaseEvent(QMouseEvent* /*event*/) {
    const std::optional<Drag> drag = std::exchange(drag_, std::nullopt);
    if (!drag || !drag->frames)
        return;
    redraw();
    if (drag->removes)
        emit framesRemoved(drag->lane, *drag->frames);
    else
        emit framesAdded(drag->lane, *drag->frames);
}

QRect SpanLanes::areaOf(std::size_t lane, CellRange frames) const {
    const QRect area = laneArea(lane).adjusted(0, 1, 0, -1);
    const CellAxis axis = frameAxis();
    const auto edgeOf = [&](std::size_t frame) {
        return area.left() +
               qRound(std::clamp<double>(axis.centreOf(static_cast<double>(frame) - 0.5), -2, area.width() + 2));
    };
    const int left = edgeOf(frames.first);
    return QRect(left, area.top(), std::max(edgeOf(frames.end) - left, 1), area.height()) & area;
}

void SpanLanes::paintPicture(QPainter& painter) const {
    for (std::size_t lane = 0; lane < lanes_.size(); ++lane)
        paintLane(painter, lane);
    if (drag_ && drag_->frames) {
        painter.setPen(selectionColor);
        painter.setBrush(drag_->removes ? palette().shadow() : selectionColor.darker());
        painter.drawRect(areaOf(drag_->lane, *drag_->frames).adjusted(0, 0, -1, -1));
    }
}

void SpanLanes::paintLane(QPainter& painter, std::size_t index) const {
    constexpr int narrowestWithGap = 3;
    const Lane& lane = lanes_[index];
    const QRect area = laneArea(index);
    painter.fillRect(area.adjusted(0, 1, 0, -1), palette().shadow());
    const QRect nameArea(padding, area.top(), area.left() - 2 * padding, area.height());
    const QString name = withMark(lane.name, lane.isEdited ? Mark::OwnSettings : Mark::None);
    painter.setPen(palette().color(lane.isEdited ? QPalette::Link : QPalette::Text));
    painter.drawText(nameArea, Qt::AlignRight | Qt::AlignVCenter,
                     fontMetrics().elidedText(name, Qt::ElideLeft, nameArea.width()));

    painter.setPen(palette().color(QPalette::Shadow));
    for (const LaneSpan& span : lane.spans) {
        const QRect bar = areaOf(index, span.frames);
        if (bar.isEmpty())
            continue;
        painter.fillRect(bar.adjusted(0, 0, bar.width() >= narrowestWithGap ? -1 : 0, 0), span.color);
        if (!span.label.isEmpty() && fontMetrics().horizontalAdvance(span.label) + 3 <= bar.width())
            painter.drawText(bar, Qt::AlignCenter, span.label);
    }
}

} // namespace posepress
