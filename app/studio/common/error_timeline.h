#pragma once

#include "app/studio/common/transport_bar.h"
#include "widgets/heatmap.h"

class QBoxLayout;

namespace posepress {

class EventLane;
struct Rig;

/// The playback controls above a heatmap, which follows the clock.
class ErrorTimeline : public QWidget {
    Q_OBJECT

public:
    explicit ErrorTimeline(PlaybackClock& clock);

    [[nodiscard]] const TransportBar& transport() const { return *transport_; }
    [[nodiscard]] QAction* worstAction() const { return worstAction_; }
    [[nodiscard]] Heatmap& heatmap() const { return *heatmap_; }

    /// The rows are its bones, and then as many of its morph targets as there is room for. Null for no clip.
    void setRig(const Rig* rig, std::size_t rowCount, std::size_t frameCount, const std::vector<bool>& isBoneIdle = {});
    void setErrors(std::shared_ptr<const ErrorGrid> grid);
    void setSelectedRow(std::optional<std::size_t> row);
    /// Goes to the frame and picks the row of the largest error, among those that are not folded away.
    void goToWorst();
    /// Below the view, which it adds too if that is not here yet. It only shows events.
    EventLane* addEventLane(TimeView& view);

signals:
    void rowPicked(std::size_t row);

protected:
    /// After the playback controls.
    void addControl(QWidget* control);
    QWidget* addButton(QAction* action);
    /// Makes it show and move the playhead.
    void tieToClock(TimeView* view);

private:
    PlaybackClock& clock_;
    TransportBar* transport_;
    Heatmap* heatmap_;
    QBoxLayout* controls_ = nullptr;
    QAction* worstAction_;
    QAction* foldAction_;
    std::shared_ptr<const ErrorGrid> grid_;
    std::optional<std::size_t> selectedRow_;
};

} // namespace posepress
