#include "app/studio/clips/prepare/prepare_lanes.h"

#include "app/document/clips/clip_document.h"
#include "app/document/clips/comparison.h"
#include "app/document/clips/preparation.h"
#include "app/document/common/playback_clock.h"
#include "app/studio/clips/prepare/clip_range.h"
#include "app/studio/common/qt_strings.h"
#include "widgets/layouts.h"
#include "widgets/prepare/event_lane.h"

namespace posepress {

PrepareLanes::PrepareLanes(Preparation& preparation, const Comparison& comparison, ClipRange& range,
                           PlaybackClock& clock, const TimeView& view)
    : preparation_(preparation), comparison_(comparison), range_(range), rangeLane_(new RangeLane(view)),
      eventLane_(new EventLane(view)) {
    stackIn(this, {rangeLane_, eventLane_});
    for (TimeLane* lane : std::initializer_list<TimeLane*>{rangeLane_, eventLane_}) {
        connect(lane, &TimeLane::framePicked, &clock, &PlaybackClock::goToFrame);
        connect(&clock, &PlaybackClock::timeChanged, lane,
                [&clock, lane] { lane->setPlayhead(clock.playhead().frame + double{clock.playhead().blend}); });
    }
    rangeLane_->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(rangeLane_, &RangeLane::rangeEdited, &range, &ClipRange::setFrames);
    connect(&range, &ClipRange::changed, this, [this] { rangeLane_->setRange(range_.frames()); });
    connect(&range, &ClipRange::changed, this, &PrepareLanes::showClip);
    connect(&preparation, &Preparation::changed, this, &PrepareLanes::showClip);
    followEventLane();
}

void PrepareLanes::followEventLane() {
    connect(eventLane_, &EventLane::added, this, [this](const QString& name, std::size_t frame) {
        changeEvent(tr("Add Event"), std::nullopt, ClipEvent{name.toStdString(), range_.secondsOf(frame)});
    });
    connect(eventLane_, &EventLane::moved, this, [this](std::size_t event, std::size_t frame) {
        changeEvent(tr("Move Event"), event, ClipEvent{events_[event].name, range_.secondsOf(frame)});
    });
    connect(eventLane_, &EventLane::renamed, this, [this](std::size_t event, const QString& name) {
        changeEvent(tr("Rename Event"), event, ClipEvent{name.toStdString(), events_[event].seconds});
    });
    connect(eventLane_, &EventLane::removed, this,
            [this](std::size_t event) { changeEvent(tr("Remove Event"), event, std::nullopt); });
}

void PrepareLanes::changeEvent(const QString& what, std::optional<std::size_t> event,
                               const std::optional<ClipEvent>& changed) {
    if (shownClip_ != preparation_.document().currentClip() || (changed && std::ranges::count(events_, *changed) > 0))
        return;
    std::optional<ClipEvent> before;
    if (event) {
        before = events_[*event];
        events_.erase(events_.begin() + static_cast<std::ptrdiff_t>(*event));
    }
    if (changed)
        events_.insert(std::ranges::upper_bound(events_, changed->seconds, {}, &ClipEvent::seconds), *changed);
    showEvents();
    preparation_.edit(what, [before, changed](ClipSteps& steps) { steps.changeEvent(before, changed); });
}

void PrepareLanes::showClip() {
    const ClipDocument& document = preparation_.document();
    if (std::exchange(shownClip_, document.currentClip()) != document.currentClip()) {
        eventLane_->reset();
        events_.clear();
        showEvents();
        rangeLane_->setParts({});
    }
    // Times turn into frames by the sampled clip, which may lag behind.
    const SampledClip* sampled = comparison_.sampled().get();
    if (!preparation_.isCurrent() || !sampled || sampled->choice.library != document.library() ||
        sampled->choice.index != shownClip_)
        return;
    events_ = preparation_.clip().events;
    showEvents();
    std::vector<TakePart> parts;
    for (const SplitClip& part : preparation_.steps().parts()) {
        const std::vector<std::size_t> made = document.library()->find({part.name});
        parts.push_back({toQString(made.empty() ? part.name : document.library()->source(made.front()).name),
                         range_.frameOf(part.fromSeconds),
                         range_.frameOf(part.toSeconds.value_or(preparation_.clip().durationSeconds))});
    }
    rangeLane_->setParts(std::move(parts));
}

void PrepareLanes::showEvents() {
    std::vector<LaneEvent> shown;
    shown.reserve(events_.size());
    for (const ClipEvent& event : events_)
        shown.push_back({toQString(event.name), range_.frameOf(event.seconds)});
    eventLane_->setEvents(std::move(shown));
}

} // namespace posepress
