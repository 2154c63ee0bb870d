#include "app/studio/packs/pack_timeline.h"

#include "app/document/common/playback_clock.h"
#include "app/studio/common/qt_strings.h"
#include "app/studio/packs/pack_preview.h"
#include "widgets/prepare/event_lane.h"

#include <QLayout>
#include <QPainter>
#include <QToolButton>

namespace posepress {
namespace {

/// Something to scrub on where there is no heatmap.
class FrameRuler : public TimeView {
public:
    FrameRuler() : TimeView(gutterCharacters, nullptr) {
        setObjectName("frameRuler");
        setAccessibleName(PackTimeline::tr("Frames"));
        setFixedHeight(2 * rulerArea().height());
    }

protected:
    void paintPicture(QPainter& painter) const override { painter.fillRect(cellArea(), palette().window()); }
    [[nodiscard]] QString describe(QPoint /*position*/) const override { return {}; }

private:
    static constexpr int gutterCharacters = 11;
};

bool hasEvents(const ClipSet& side) {
    return std::ranges::any_of(side.clips(), [](const ClipFacts& clip) { return !clip.events.empty(); });
}

} // namespace

PackTimeline::PackTimeline(const PackPreview& preview, PlaybackClock& clock)
    : ErrorTimeline(clock), preview_(preview), ruler_(new FrameRuler), heatmapEvents_(addEventLane(heatmap())),
      rulerEvents_(addEventLane(*ruler_)) {
    tieToClock(ruler_);
    connect(&preview, &PackPreview::shownChanged, this, &PackTimeline::showClip);
}

void PackTimeline::arrangeFor(const PackDiff& diff) {
    const bool isComparing = diff.candidate.has_value();
    const bool showsEvents = hasEvents(diff.reference) || (isComparing && hasEvents(*diff.candidate));
    heatmap().setVisible(isComparing);
    heatmapEvents_->setVisible(isComparing && showsEvents);
    ruler_->setVisible(!isComparing);
    rulerEvents_->setVisible(!isComparing && showsEvents);
    for (QToolButton* button : findChildren<QToolButton*>()) {
        if (button->defaultAction() == worstAction())
            button->setVisible(isComparing);
    }
    setMaximumHeight(isComparing ? QWIDGETSIZE_MAX : layout()->minimumSize().height());
}

void PackTimeline::showClip() {
    const PackPreview::Shown* shown = preview_.shown().get();
    std::vector<LaneEvent> events;
    if (shown) {
        const Clip& frames = shown->pair.frames();
        setRig(&shown->pair.rig(), frames.boneCount + frames.morphCount, frames.frameCount);
        const ClipMatch& match = shown->match();
        for (const ClipEvent& event :
             (match.candidate ? shown->diff->candidate->clips()[*match.candidate] : shown->pair.facts()).events) {
            const runtime::Playhead place = frames.timing().locate(event.seconds, runtime::Playback::Clamp);
            events.push_back({toQString(event.name), place.frame + double{place.blend}});
        }
    } else {
        setRig(nullptr, 0, 0);
    }
    if (ruler_->frames().total() != heatmap().frames().total())
        ruler_->setFrames(CellWindow(heatmap().frames().total()));
    heatmap().setTitle(shown && shown->errors ? tr("Seen error") : tr("Not in both"));
    setErrors(shown ? shown->errors : nullptr);
    heatmapEvents_->setEvents(events);
    rulerEvents_->setEvents(std::move(events));
}

} // namespace posepress
