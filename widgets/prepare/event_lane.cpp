#include "widgets/prepare/event_lane.h"

#include "widgets/theme.h"

#include <QApplication>
#include <QLineEdit>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace posepress {
namespace {

constexpr double markerRadiusPixels = 5;
constexpr int editorWidthInCharacters = 20;

std::size_t nearestFrame(const LaneEvent& event) {
    return static_cast<std::size_t>(std::llround(event.frame));
}

void paintMarker(QPainter& painter, QPointF centre, const QColor& color) {
    constexpr double radius = markerRadiusPixels;
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawPolygon(QPolygonF({{-radius, 0}, {0, -radius}, {radius, 0}, {0, radius}}).translated(centre));
}

} // namespace

EventLane::EventLane(const TimeView& view) : TimeLane(view, tr("Events")), editor_(new QLineEdit(this)) {
    setObjectName("eventLane");
    setAccessibleDescription(tr("Up and Down choose an event. Ctrl with Left or Right moves it, Enter renames it, and "
                                "Delete removes it."));
    setFocusPolicy(Qt::StrongFocus);
    editor_->setAccessibleName(tr("Event name"));
    editor_->setStyleSheet("QLineEdit { padding: 0 2px; }");
    editor_->hide();
    editor_->installEventFilter(this);
    connect(editor_, &QLineEdit::editingFinished, this, &EventLane::finishTyping);
}

void EventLane::setEvents(std::vector<LaneEvent> events) {
    events_ = std::move(events);
    update();
}

void EventLane::beginAdding(std::size_t frame) {
    select(std::nullopt);
    beginTyping({lastName_, static_cast<double>(frame)});
    newFrame_ = frame;
}

void EventLane::reset() {
    editor_->clear();
    finishTyping();
    pressX_.reset();
    draggedFrame_.reset();
    select(std::nullopt);
}

QRectF EventLane::labelOf(std::size_t event) const {
    constexpr double gap = markerRadiusPixels + 2;
    const auto widthOf = [this](std::size_t index) {
        return static_cast<double>(fontMetrics().horizontalAdvance(events_[index].name) + 1);
    };
    const double x = xOf(events_[event].frame);
    const bool isLast = event + 1 == events_.size();
    const double roomAfter = (isLast ? track().right() : xOf(events_[event + 1].frame) - gap) - x - gap;
    const double roomBefore =
        x - gap - (event == 0 ? track().left() : xOf(events_[event - 1].frame) + 2 * gap + widthOf(event - 1));
    const auto high = static_cast<double>(track().height());
    if (isLast && roomAfter < widthOf(event) && roomBefore >= widthOf(event))
        return {x - gap - widthOf(event), 0, widthOf(event), high};
    return {x + gap, 0, std::max(std::min(widthOf(event), roomAfter), 0.0), high};
}

std::optional<std::size_t> EventLane::eventAt(QPoint position) const {
    const auto distance = [&](const LaneEvent& event) { return std::abs(xOf(event.frame) - position.x()); };
    const auto nearest = std::ranges::min_element(events_, {}, distance);
    if (nearest != events_.end() && distance(*nearest) <= markerRadiusPixels + 2)
        return static_cast<std::size_t>(nearest - events_.begin());
    for (std::size_t event = 0; event < events_.size(); ++event) {
        if (labelOf(event).contains(position))
            return event;
    }
    return std::nullopt;
}

std::optional<std::size_t> EventLane::selected() const {
    // Its frame comes back by way of seconds.
    const auto found = std::ranges::find_if(events_, [this](const LaneEvent& event) {
        return selection_ && event.name == selection_->name && std::abs(event.frame - selection_->frame) < 0.01;
    });
    return found == events_.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - events_.begin()));
}

void EventLane::select(std::optional<std::size_t> event) {
    selection_ = event ? std::optional(events_[*event]) : std::nullopt;
    if (selection_)
        emit framePicked(nearestFrame(*selection_));
    update();
}

void EventLane::moveSelected(std::size_t frame) {
    const std::optional<std::size_t> event = selected();
    if (!event || frame >= frameCount())
        return;
    selection_->frame = static_cast<double>(frame);
    emit framePicked(frame);
    emit moved(*event, frame);
}

void EventLane::beginTyping(const LaneEvent& event) {
    const int wide = editorWidthInCharacters * fontMetrics().averageCharWidth();
    const int left = std::min(static_cast<int>(xOf(event.frame) + markerRadiusPixels + 1), width() - wide);
    newFrame_.reset();
    editor_->setGeometry(std::max(left, 0), 0, wide, height());
    editor_->setText(event.name);
    editor_->selectAll();
    editor_->show();
    editor_->setFocus();
}

void EventLane::finishTyping() {
    if (editor_->isHidden())
        return;
    const QString name = editor_->text().trimmed();
    {
        const QSignalBlocker quiet(editor_);
        if (editor_->hasFocus())
            setFocus();
        editor_->hide();
    }
    update();
    const std::optional<std::size_t> frame = std::exchange(newFrame_, std::nullopt);
    if (name.isEmpty())
        return;
    lastName_ = name;
    if (frame) {
        selection_ = {name, static_cast<double>(*frame)};
        emit added(name, *frame);
    } else if (const std::optional<std::size_t> event = selected()) {
        selection_->name = name;
        emit renamed(*event, name);
    }
}

void EventLane::paintLane(QPainter& painter) const {
    const double middle = track().height() / 2.0;
    if (events_.empty() && !newFrame_) {
        painter.setPen(palette().color(QPalette::Midlight));
        painter.drawText(track().adjusted(6, 0, 0, 0), Qt::AlignVCenter, tr("Double-click to add an event"));
    }
    const std::optional<std::size_t> chosen = selected();
    for (std::size_t event = 0; event < events_.size(); ++event) {
        const QColor color = event != chosen ? series::orange
                             : draggedFrame_ ? palette().color(QPalette::Midlight)
                                             : palette().color(QPalette::HighlightedText);
        paintMarker(painter, {xOf(events_[event].frame), middle}, color);
        const QRectF label = labelOf(event);
        painter.setPen(event == chosen ? color : palette().color(QPalette::Text));
        painter.drawText(
            label, Qt::AlignVCenter,
            fontMetrics().elidedText(events_[event].name, Qt::ElideRight, static_cast<int>(label.width())));
    }
    if (const std::optional<std::size_t> frame = newFrame_ ? newFrame_ : draggedFrame_)
        paintMarker(painter, {xOf(static_cast<double>(*frame)), middle}, palette().color(QPalette::HighlightedText));
}

QString EventLane::describe(QPoint position) const {
    const std::optional<std::size_t> event = eventAt(position);
    if (!event)
        return tr("Double-click to add an event, or press E to add one at the playhead");
    return tr("%1, at frame %2\nDrag to move it, double-click to rename it, Delete to remove it")
        .arg(events_[*event].name, QString::number(std::round(events_[*event].frame * 100) / 100));
}

void EventLane::mousePressEvent(QMouseEvent* event) {
    if (frameCount() == 0)
        return;
    select(eventAt(event->pos()));
    if (event->button() != Qt::LeftButton)
        return;
    if (selection_)
        pressX_ = event->pos().x();
    else if (event->pos().x() >= track().left())
        emit framePicked(frameAt(event->pos().x()));
}

void EventLane::mouseMoveEvent(QMouseEvent* event) {
    const int x = event->pos().x();
    if (!pressX_ || !selection_ || (!draggedFrame_ && std::abs(x - *pressX_) < QApplication::startDragDistance() / 2))
        return;
    draggedFrame_ = frameAt(static_cast<int>(xOf(selection_->frame)) + x - *pressX_);
    emit framePicked(*draggedFrame_);
    update();
}

void EventLane::mouseReleaseEvent(QMouseEvent* /*event*/) {
    pressX_.reset();
    if (const std::optional<std::size_t> frame = std::exchange(draggedFrame_, std::nullopt))
        moveSelected(*frame);
    update();
}

void EventLane::mouseDoubleClickEvent(QMouseEvent* event) {
    if (frameCount() == 0 || event->button() != Qt::LeftButton)
        return;
    select(eventAt(event->pos()));
    if (selection_)
        beginTyping(*selection_);
    else if (event->pos().x() >= track().left())
        beginAdding(frameAt(event->pos().x()));
}

void EventLane::keyPressEvent(QKeyEvent* event) {
    const std::optional<std::size_t> chosen = selected();
    const int key = event->key();
    const bool movesSideways =
        (key == Qt::Key_Left || key == Qt::Key_Right) && event->modifiers().testFlag(Qt::ControlModifier);
    if (key == Qt::Key_Down && !events_.empty())
        select(chosen ? (*chosen + 1) % events_.size() : 0);
    else if (key == Qt::Key_Up && !events_.empty())
        select((chosen.value_or(0) + events_.size() - 1) % events_.size());
    else if (chosen && movesSideways)
        moveSelected(key == Qt::Key_Right ? nearestFrame(events_[*chosen]) + 1
                                          : std::max<std::size_t>(nearestFrame(events_[*chosen]), 1) - 1);
    else if (chosen && (key == Qt::Key_Return || key == Qt::Key_Enter))
        beginTyping(events_[*chosen]);
    else if (chosen && (key == Qt::Key_Delete || key == Qt::Key_Backspace))
        emit removed(*chosen);
    else
        TimeLane::keyPressEvent(event);
}

void EventLane::contextMenuEvent(QContextMenuEvent* event) {
    if (frameCount() == 0)
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const std::size_t frame =
        event->reason() == QContextMenuEvent::Mouse ? frameAt(event->pos().x()) : static_cast<std::size_t>(playhead());
    menu->addAction(tr("&Add Event Here"), this, [this, frame] { beginAdding(frame); });
    const auto addForSelected = [&](const QString& text, const std::function<void(std::size_t)>& act) {
        menu->addAction(text, this,
                        [this, act] {
                            if (const std::optional<std::size_t> chosen = selected())
                                act(*chosen);
                        })
            ->setEnabled(selected().has_value());
    };
    addForSelected(tr("Re&name"), [this](std::size_t chosen) { beginTyping(events_[chosen]); });
    addForSelected(tr("&Remove"), [this](std::size_t chosen) { emit removed(chosen); });
    menu->addSeparator();
    menu->addActions(actions());
    menu->popup(event->globalPos());
}

bool EventLane::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)
        return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key != Qt::Key_Escape && key != Qt::Key_Return && key != Qt::Key_Enter)
        return false;
    // Otherwise the window would take Escape, and the lane would hear Enter as well.
    event->accept();
    if (event->type() == QEvent::KeyPress) {
        if (key == Qt::Key_Escape)
            editor_->clear();
        finishTyping();
    }
    return true;
}

} // namespace posepress
