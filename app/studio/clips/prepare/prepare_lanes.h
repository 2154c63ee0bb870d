#pragma once

#include "codec/clip/source_clip.h"

#include <QWidget>

namespace posepress {

class ClipRange;
class Comparison;
class EventLane;
class PlaybackClock;
class Preparation;
class RangeLane;
class TimeView;

/// The range and the events of the clip in view, under a time view.
class PrepareLanes : public QWidget {
    Q_OBJECT

public:
    PrepareLanes(Preparation& preparation, const Comparison& comparison, ClipRange& range, PlaybackClock& clock,
                 const TimeView& view);

    [[nodiscard]] RangeLane& rangeLane() const { return *rangeLane_; }
    [[nodiscard]] EventLane& eventLane() const { return *eventLane_; }

private:
    void followEventLane();
    /// Adds without `event`, and removes without `changed`.
    void changeEvent(const QString& what, std::optional<std::size_t> event, const std::optional<ClipEvent>& changed);
    void showClip();
    void showEvents();

    Preparation& preparation_;
    const Comparison& comparison_;
    ClipRange& range_;
    RangeLane* rangeLane_;
    EventLane* eventLane_;
    std::size_t shownClip_ = 0;
    /// With the edits that are still being applied.
    std::vector<ClipEvent> events_;
};

} // namespace posepress
