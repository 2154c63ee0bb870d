#include "app/studio/clips/prepare/prepare_tools.h"

#include "app/document/clips/clip_document.h"
#include "app/document/common/playback_clock.h"
#include "app/studio/clips/prepare/prepare_lanes.h"
#include "app/studio/clips/prepare/prepare_panel.h"
#include "app/studio/clips/prepare/recipe_panel.h"
#include "app/studio/clips/prepare/step_editor.h"
#include "app/studio/clips/project/skeleton_panel.h"
#include "app/studio/clips/timeline_panel.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/dock_layout.h"
#include "widgets/prepare/event_lane.h"

namespace posepress {

PrepareTools::PrepareTools(ClipDocument& document, const Comparison& comparison, PlaybackClock& clock,
                           const Views& views, QWidget* workspace)
    : QObject(workspace), preparation_(document), range_(comparison, clock, nullptr),
      editor_(new StepEditor(document, workspace)),
      commands_(preparation_, range_, *editor_, clock, views.skeleton, this),
      panel_(new PreparePanel(preparation_, range_, commands_, views.travelling)),
      recipe_(new RecipePanel(document, *editor_)),
      showPanel_(makeAction({"showPrepare", tr("Root Motion, &Additive and More"), {Qt::Key_P}}, this,
                            [this] {
                                bringForward(*panel_->parentWidget());
                                panel_->setFocus();
                            })),
      showRecipe_(makeAction({"showRecipe", tr("Rec&ipe"), {Qt::SHIFT | Qt::Key_P}}, this, [this] { showRecipe(); })) {
    auto* lanes = new PrepareLanes(preparation_, comparison, range_, clock, views.timeline.heatmap());
    views.timeline.layout()->addWidget(lanes);
    lanes->rangeLane().addActions(
        {commands_.trim, commands_.split, commands_.startRange, commands_.endRange, commands_.wholeRange});
    lanes->eventLane().addAction(commands_.footEvents);
    views.skeleton.addAction(commands_.dropSelected);

    connect(&document, &Document::opened, &range_, &ClipRange::reset);
    connect(commands_.rename, &QAction::triggered, this, [this] {
        bringForward(*panel_->parentWidget());
        panel_->beginRenaming();
    });
    connect(commands_.addEvent, &QAction::triggered, lanes, [lanes, &clock, &timeline = views.timeline] {
        bringForward(*timeline.parentWidget());
        clock.setPlaying(false);
        lanes->eventLane().beginAdding(clock.playhead().frame);
    });
}

void PrepareTools::addPrepareDock(DockLayout& docks) {
    docks.add(DockLayout::Place::Right, "prepare", tr("Prepare"), panel_);
}

void PrepareTools::addRecipeDock(DockLayout& docks) {
    docks.add(DockLayout::Place::BottomRight, "recipe", tr("Recipe"), recipe_);
}

QList<QList<QAction*>> PrepareTools::actions() const {
    return {clipActions(),
            {commands_.startRange, commands_.endRange, commands_.wholeRange, commands_.trim, commands_.split},
            {commands_.addEvent, commands_.footEvents},
            {commands_.dropSelected, commands_.dropUnused, commands_.chooseDropped},
            {showPanel_, showRecipe_}};
}

QList<QAction*> PrepareTools::clipActions() const {
    return {commands_.rename, commands_.inPack, commands_.looping, commands_.closeLoop, commands_.mirror};
}

bool PrepareTools::isSettled() const {
    return preparation_.isSettled() && editor_->isSettled() && commands_.isSettled();
}

void PrepareTools::showRecipe() {
    bringForward(*recipe_->parentWidget());
    recipe_->goToFault();
}

} // namespace posepress
