#include "app/studio/clips/project/project_panels.h"

#include "app/document/clips/budget_fitter.h"
#include "app/document/clips/comparison.h"
#include "app/document/clips/project_survey.h"
#include "app/studio/clips/document_notices.h"
#include "app/studio/clips/export_actions.h"
#include "app/studio/clips/project/bones_panel.h"
#include "app/studio/clips/project/budget_bar.h"
#include "app/studio/clips/project/clips_panel.h"
#include "app/studio/clips/project/problems_panel.h"
#include "app/studio/clips/project/scope_frame.h"
#include "app/studio/clips/project/settings_panel.h"
#include "app/studio/clips/project/skeleton_panel.h"
#include "app/studio/clips/project/sources_panel.h"
#include "app/studio/common/commands.h"

namespace posepress {
namespace {

void raiseDockOf(const QWidget& content) {
    content.parentWidget()->show();
    content.parentWidget()->raise();
}

} // namespace

ProjectPanels::ProjectPanels(ClipDocument& document, const Comparison& comparison, AssetWorkspace& workspace)
    : QObject(&workspace), document_(document), comparison_(comparison),
      survey_(new ProjectSurvey(document, comparison, this)), fitter_(new BudgetFitter(document, this)),
      budget_(new BudgetBar(document, *survey_, *fitter_)), clips_(new ClipsPanel(document, *survey_, budget_)),
      skeleton_(new SkeletonPanel(document, comparison)), settings_(new SettingsPanel(document)),
      settingsFrame_(new ScopeFrame(document, settings_)), bones_(new BonesPanel(document)),
      bonesFrame_(new ScopeFrame(document, bones_)), problems_(new ProblemsPanel(document, *survey_)),
      sources_(new SourcesPanel(document)), notices_(new DocumentNotices(document, comparison)),
      exportActions_(makeExportActions(document, clips_->list(), workspace)) {
    makeEditActions();
    notices_->follow(*fitter_);

    connect(skeleton_, &SkeletonTree::rowPicked, this, &ProjectPanels::rowPicked);
    connect(skeleton_, &SkeletonTree::selectedRowsChanged, bones_,
            [this] { bones_->setSelectedBones(skeleton_->selectedBones()); });
    connect(notices_, &DocumentNotices::unitChangeRequested, this, [this] {
        raiseDockOf(*settingsFrame_);
        settings_->offerUnits();
    });
    connect(problems_, &ProblemsPanel::problemChosen, this, [this](const ClipProblem& found) {
        document_.setCurrentClip(found.clip);
        pendingVisit_ = {found.clip, found.problem.row, found.problem.playhead};
        visitIfShown();
    });
    connect(&document, &ClipDocument::changed, this, [this] { pendingVisit_.reset(); });
    // Queued, so that the workspace has rewound for the new clip by then.
    connect(&comparison, &Comparison::clipChanged, this, &ProjectPanels::visitIfShown, Qt::QueuedConnection);
}

std::vector<ProjectPanels::Panel> ProjectPanels::panels(Place place) const {
    if (place == Place::UpperLeft)
        return {{"clips", tr("Clips"), clips_}};
    if (place == Place::LowerLeft)
        return {{"skeleton", tr("Skeleton"), skeleton_}};
    return {{"settings", tr("Compression"), settingsFrame_},
            {"bones", tr("Bones"), bonesFrame_},
            {"problems", tr("Problems"), problems_},
            {"sources", tr("Sources"), sources_}};
}

QWidget* ProjectPanels::notices() const {
    return notices_;
}

QList<QAction*> ProjectPanels::sourceActions() const {
    return sources_->fileActions();
}

void ProjectPanels::showClip() {
    skeleton_->showClip();
}

void ProjectPanels::setSelectedRow(std::optional<std::size_t> row) {
    skeleton_->setSelectedRow(row);
}

void ProjectPanels::setHeatScale(const HeatScale& scale) {
    skeleton_->setHeatScale(scale);
}

void ProjectPanels::makeEditActions() {
    QAction* editBones = makeAction({"editBones", tr("B&one Settings")}, this, [this] { raiseDockOf(*bonesFrame_); });
    skeleton_->setContextMenuPolicy(Qt::ActionsContextMenu);
    skeleton_->addAction(editBones);
    QAction* reset = makeAction({"resetSettings", tr("Reset &Compression Settings")}, this, [this] {
        document_.editSettings(tr("Reset"), [](CompressionSettings& settings) { settings = {}; });
    });
    editActions_ = {budget_->fitAction(), editBones, clips_->useSharedAction(), reset};
}

void ProjectPanels::visitIfShown() {
    const SampledClip* shown = comparison_.sampled().get();
    if (!pendingVisit_ || !shown || shown->choice.index != pendingVisit_->clip)
        return;
    const Visit visit = *pendingVisit_;
    pendingVisit_.reset();
    emit visitRequested(visit.row, visit.playhead);
}

} // namespace posepress
