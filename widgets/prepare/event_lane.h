#pragma once

#include "widgets/prepare/time_lane.h"

#include <optional>
#include <vector>

class QLineEdit;

namespace posepress {

struct LaneEvent {
    QString name;
    /// It may lie between two.
    double frame = 0;

    bool operator==(const LaneEvent&) const = default;
};

/// Named moments of a clip, to be added, moved, renamed and removed. It only asks, and shows what it is then given.
class EventLane : public TimeLane {
    Q_OBJECT

public:
    explicit EventLane(const TimeView& view);

    /// In the order of time.
    void setEvents(std::vector<LaneEvent> events);
    [[nodiscard]] const std::vector<LaneEvent>& events() const { return events_; }
    /// Lets the user type the name of a new event.
    void beginAdding(std::size_t frame);
    /// Drops the selection, a drag, and a name that is being typed.
    void reset();

signals:
    void added(const QString& name, std::size_t frame);
    void moved(std::size_t event, std::size_t frame);
    void renamed(std::size_t event, const QString& name);
    void removed(std::size_t event);

protected:
    void paintLane(QPainter& painter) const override;
    [[nodiscard]] QString describe(QPoint position) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// The event's name reaches no further than the next event.
    [[nodiscard]] QRectF labelOf(std::size_t event) const;
    [[nodiscard]] std::optional<std::size_t> eventAt(QPoint position) const;
    [[nodiscard]] std::optional<std::size_t> selected() const;
    void select(std::optional<std::size_t> event);
    void moveSelected(std::size_t frame);
    void beginTyping(const LaneEvent& event);
    void finishTyping();

    std::vector<LaneEvent> events_;
    /// By value, since an edit may change the order.
    std::optional<LaneEvent> selection_;
    /// Where the button went down on the selected event, and the frame that it has since been dragged to.
    std::optional<int> pressX_;
    std::optional<std::size_t> draggedFrame_;
    QLineEdit* editor_;
    /// Where the new event goes whose name is being typed. Nothing while the selected one is renamed.
    std::optional<std::size_t> newFrame_;
    QString lastName_ = tr("event");
};

} // namespace posepress
