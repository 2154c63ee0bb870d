#include "app/studio/common/error_timeline.h"

#include "app/document/common/playback_clock.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/qt_strings.h"
#include "codec/clip/error_map.h"
#include "widgets/layouts.h"
#include "widgets/prepare/event_lane.h"

namespace posepress {
namespace {

/// For events that cannot be changed.
class FixedEventLane : public EventLane {
public:
    explicit FixedEventLane(const TimeView& view) : EventLane(view) {
        setAttribute(Qt::WA_TransparentForMouseEvents);
        setFocusPolicy(Qt::NoFocus);
        setAccessibleDescription({});
    }

protected:
    void paintLane(QPainter& painter) const override {
        // An empty one would invite the user to add some.
        if (!events().empty())
            EventLane::paintLane(painter);
    }
};

} // namespace

ErrorTimeline::ErrorTimeline(PlaybackClock& clock)
    : clock_(clock), transport_(new TransportBar(clock)), heatmap_(new Heatmap),
      worstAction_(makeAction({"goToWorst",
                               tr("Go to &Worst"),
                               {Qt::Key_W},
                               Icon::Worst,
                               tr("Go to the bone and frame of the largest error here")},
                              this, [this] { goToWorst(); })),
      foldAction_(makeAction({"foldSubtree", tr("&Collapse or Expand Selected Bone"), {Qt::Key_X}}, this,
                             [this] { heatmap_->toggleRow(selectedRow_.value_or(0)); })) {
    heatmap_->addActions(
        {makeAction({"zoomToFit", tr("Zoom to &Fit"), {Qt::Key_A}}, this, [this] { heatmap_->zoomToFit(); }),
         makeAction({"zoomTimeIn", tr("Zoom &In"), {Qt::Key_BracketRight}}, this, [this] { heatmap_->zoomFrames(2); }),
         makeAction({"zoomTimeOut", tr("Zoom &Out"), {Qt::Key_BracketLeft}}, this,
                    [this] { heatmap_->zoomFrames(0.5); }),
         foldAction_,
         makeAction({"expandAll", tr("&Expand All"), {Qt::SHIFT | Qt::Key_X}}, this, [this] { heatmap_->expandAll(); }),
         makeAction({"foldIdle", tr("Fold &Away Bones Without Skin")}, this, [this] { heatmap_->foldIdleRows(); })});
    heatmap_->setContextMenuPolicy(Qt::ActionsContextMenu);
    QWidget* controls = rowOf({transport_}, transport_, {0, 0, 6, 0});
    controls_ = static_cast<QBoxLayout*>(controls->layout());
    addButton(worstAction_);
    stackIn(this, {controls, heatmap_}, heatmap_);
    tieToClock(heatmap_);
    connect(heatmap_, &Heatmap::rowPicked, this, &ErrorTimeline::rowPicked);
    setErrors(nullptr);
    setSelectedRow(std::nullopt);
}

void ErrorTimeline::setRig(const Rig* rig, std::size_t rowCount, std::size_t frameCount,
                           const std::vector<bool>& isBoneIdle) {
    QStringList names;
    std::vector<std::optional<std::size_t>> parents(rowCount);
    for (std::size_t row = 0; rig && row < rowCount; ++row) {
        names.append(toQString(rowName(*rig, row)));
        if (row < rig->bones.size() && rig->bones[row].parent != noParent)
            parents[row] = static_cast<std::size_t>(rig->bones[row].parent);
    }
    heatmap_->setClip(names, RowOutline(std::move(parents), isBoneIdle), frameCount);
}

void ErrorTimeline::setErrors(std::shared_ptr<const ErrorGrid> grid) {
    grid_ = std::move(grid);
    heatmap_->setErrors(grid_);
    worstAction_->setEnabled(grid_ != nullptr);
}

void ErrorTimeline::setSelectedRow(std::optional<std::size_t> row) {
    selectedRow_ = row;
    heatmap_->setSelectedRow(row);
    foldAction_->setEnabled(row && heatmap_->outline().canToggle(*row));
}

void ErrorTimeline::goToWorst() {
    if (!grid_)
        return;
    const RowOutline& outline = heatmap_->outline();
    GridCell worst = grid_->worst();
    if (outline.isFoldedAway(worst.row) && outline.lineCount() > 1)
        worst = grid_->worstIn({0, grid_->frameCount()}, outline.rowsIn({0, outline.lineCount() - 1}));
    clock_.goToFrame(worst.frame);
    emit rowPicked(worst.row);
}

EventLane* ErrorTimeline::addEventLane(TimeView& view) {
    auto* lane = new FixedEventLane(view);
    if (layout()->indexOf(&view) < 0)
        layout()->addWidget(&view);
    layout()->addWidget(lane);
    connect(&clock_, &PlaybackClock::timeChanged, lane,
            [this, lane] { lane->setPlayhead(clock_.playhead().frame + double{clock_.playhead().blend}); });
    return lane;
}

void ErrorTimeline::addControl(QWidget* control) {
    controls_->insertWidget(1, control);
}

QWidget* ErrorTimeline::addButton(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setFocusPolicy(Qt::NoFocus);
    addControl(button);
    return button;
}

void ErrorTimeline::tieToClock(TimeView* view) {
    connect(view, &TimeView::framePicked, &clock_, &PlaybackClock::goToFrame);
    connect(&clock_, &PlaybackClock::timeChanged, view,
            [this, view] { view->setPlayhead(clock_.playhead().frame + double{clock_.playhead().blend}); });
}

} // namespace posepress
