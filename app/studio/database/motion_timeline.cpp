#include "app/studio/database/motion_timeline.h"

#include "app/document/common/playback_clock.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/qt_strings.h"
#include "widgets/database/cluster_map.h"
#include "widgets/database/span_lanes.h"
#include "widgets/text.h"

#include <QMenu>

namespace posepress {
namespace {

using database::FrameSpan;

/// Shows a view without its ruler, to go below another that has the same.
class WithoutRuler : public QWidget {
public:
    explicit WithoutRuler(TimeView* view) : view_(view) {
        view->setParent(this);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    }

    [[nodiscard]] QSize sizeHint() const override { return view_->sizeHint().shrunkBy(ruler()); }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { view_->setGeometry(rect().marginsAdded(ruler())); }

private:
    [[nodiscard]] QMargins ruler() const { return {0, view_->rulerArea().height(), 0, 0}; }

    TimeView* view_;
};

FrameSpan spanOf(CellRange frames) {
    return {frames.first, frames.end - 1};
}

} // namespace

MotionTimeline::MotionTimeline(DatabaseDocument& document, const MotionPreview& preview, PlaybackClock& clock)
    : ErrorTimeline(clock), document_(document), preview_(preview), lanes_(new SpanLanes),
      laneFrame_(new WithoutRuler(lanes_)) {
    findPlants_ =
        makeAction({.id = "findPlants",
                    .text = tr("Plant This Motion &Automatically"),
                    .toolTip = tr("Give up the stretches of this motion that were planted or lifted by hand")},
                   this, [this] {
                       document_.edit(tr("Automatic Plants"), [this](DatabaseProject& project) {
                           project.settings.plants.erase(motionName());
                       });
                   });
    findPlants_->setIconText(tr("Automatic Plants"));
    connect(findPlants_, &QAction::enabledChanged, addButton(findPlants_), &QWidget::setVisible);
    layout()->addWidget(laneFrame_);
    connectLanes();
    connect(&preview, &MotionPreview::shownChanged, this, &MotionTimeline::showMotion);
    connect(&document, &Document::changed, this, &MotionTimeline::showLanes);
    showMotion(true);
}

void MotionTimeline::connectLanes() {
    tieToClock(lanes_);
    connect(&heatmap(), &TimeView::framesChanged, lanes_, &TimeView::setFrames);
    connect(lanes_, &TimeView::framesChanged, &heatmap(), &TimeView::setFrames);
    connect(lanes_, &SpanLanes::framesAdded, this, [this](std::size_t contact, CellRange frames) {
        plantByHand(tr("Plant"), contact, withPlanted(spansOf(contact), spanOf(frames)));
    });
    connect(lanes_, &SpanLanes::framesRemoved, this, [this](std::size_t contact, CellRange frames) {
        plantByHand(tr("Lift"), contact, withLifted(spansOf(contact), spanOf(frames)));
    });
    lanes_->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(lanes_, &QWidget::customContextMenuRequested, this, &MotionTimeline::offerLaneMenu);
}

void MotionTimeline::offerLaneMenu(QPoint position) {
    const std::optional<std::size_t> lane = lanes_->laneAt(position);
    if (!lane || !lanes_->lanes()[*lane].isEditable)
        return;
    auto* menu = new QMenu(this);
    menu->setObjectName("laneMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    // By name, since another result may be shown by the time that one is chosen.
    const std::string motion = motionName();
    const std::string bone = contactName(*lane);
    if (const LaneSpan* span = lanes_->spanAt(position)) {
        menu->addAction(tr("&Lift This Stretch"), this,
                        [this, motion, bone, left = withLifted(spansOf(*lane), spanOf(span->frames))] {
                            document_.edit(tr("Lift"), [&](DatabaseProject& project) {
                                project.settings.plants[motion][bone] = left;
                            });
                        });
    }
    QAction* automatic =
        menu->addAction(tr("Plant %1 Automatically").arg(plainButtonText(toQString(bone))), this, [this, motion, bone] {
            document_.edit(tr("Automatic Plants"), [&](DatabaseProject& project) {
                database::PlantOverrides& plants = project.settings.plants;
                plants[motion].erase(bone);
                if (plants[motion].empty())
                    plants.erase(motion);
            });
        });
    automatic->setEnabled(spansByHand(*lane) != nullptr);
    menu->addAction(findPlants_);
    menu->popup(lanes_->mapToGlobal(position));
}

void MotionTimeline::showMotion(bool isAnotherOriginal) {
    const MotionPreview::Shown& shown = preview_.shown();
    if (isAnotherOriginal) {
        if (shown.original)
            setRig(&shown.original->asset().rig, shown.original->clip.boneCount, shown.original->clip.frameCount);
        else
            setRig(nullptr, 0, 0);
        // A drag that is under way was meant for the motion before.
        lanes_->setLanes({});
    }
    setErrors(shown.errors);
    showLanes();
}

void MotionTimeline::showLanes() {
    const MotionPreview::Shown& shown = preview_.shown();
    std::vector<Lane> lanes;
    if (shown.decoded) {
        for (std::size_t contact = 0; contact < shown.decoded->loaded().database().contactCount(); ++contact)
            lanes.push_back(contactLane(contact));
        lanes.push_back(windowLane());
    }
    lanes_->setLanes(std::move(lanes));
    laneFrame_->updateGeometry();
    findPlants_->setEnabled(shown.original && document_.project().settings.plants.contains(motionName()));
}

Lane MotionTimeline::contactLane(std::size_t contact) const {
    const bool isByHand = spansByHand(contact) != nullptr;
    Lane lane{toQString(contactName(contact)),
              {},
              tr("Drag from a gap to plant, or from a stretch to lift. Right-click for more."),
              true,
              isByHand};
    const QString pattern =
        isByHand ? tr("%1 is planted by hand from frame %2 to %3") : tr("%1 is planted from frame %2 to %3");
    for (const FrameSpan& span : spansOf(contact)) {
        lane.spans.push_back({{span.first, span.last + 1},
                              isByHand ? series::orange : series::green,
                              {},
                              pattern.arg(lane.name, QString::number(span.first), QString::number(span.last))});
    }
    return lane;
}

Lane MotionTimeline::windowLane() const {
    const DecodedMotion& decoded = *preview_.shown().decoded;
    const runtime::Motion& motion = decoded.motion();
    const bool hasClusters = decoded.loaded().database().clusterCount() > 1;
    Lane lane{tr("Windows"), {}};
    for (std::uint32_t index = 0; index < motion.windowCount(); ++index) {
        const auto [frames, cluster] = motion.window(index);
        // A shared frame is drawn with the window that it begins.
        const bool isLast = index + 1 == motion.windowCount();
        lane.spans.push_back(
            {{frames.first, frames.last + std::size_t{isLast}},
             clusterColor(cluster),
             hasClusters ? QString::number(cluster + 1) : QString(),
             tr("The window from frame %1 to %2, in cluster %3").arg(frames.first).arg(frames.last).arg(cluster + 1)});
    }
    return lane;
}

const std::string& MotionTimeline::motionName() const {
    const ClipChoice& choice = preview_.shown().original->choice;
    return choice.library->source(choice.index).name;
}

const std::string& MotionTimeline::contactName(std::size_t contact) const {
    return preview_.shown().decoded->result->used.contactBones->at(contact);
}

const MotionTimeline::Spans* MotionTimeline::spansByHand(std::size_t contact) const {
    const database::PlantOverrides& plants = document_.project().settings.plants;
    const auto bones = plants.find(motionName());
    return bones != plants.end() && bones->second.contains(contactName(contact))
               ? &bones->second.at(contactName(contact))
               : nullptr;
}

MotionTimeline::Spans MotionTimeline::spansOf(std::size_t contact) const {
    // An edit shows at once, and the next can build on it, though compressing takes a while.
    if (const Spans* byHand = spansByHand(contact))
        return *byHand;
    const DecodedMotion& decoded = *preview_.shown().decoded;
    Spans spans;
    for (const auto& [bone, frames] : decoded.planted) {
        if (bone == decoded.loaded().database().contactBone(static_cast<std::uint32_t>(contact)))
            spans.push_back({frames.first, frames.last});
    }
    return spans;
}

void MotionTimeline::plantByHand(const QString& what, std::size_t contact, const Spans& spans) {
    if (spans != spansOf(contact))
        document_.edit(what, [&](DatabaseProject& project) {
            project.settings.plants[motionName()][contactName(contact)] = spans;
        });
}

} // namespace posepress
