#include "app/studio/clips/clip_workspace.h"

#include "app/document/clips/budget_fitter.h"
#include "app/document/clips/profile_survey.h"
#include "app/document/clips/project_survey.h"
#include "app/studio/clips/bound_views.h"
#include "app/studio/clips/document_notices.h"
#include "app/studio/clips/export_actions.h"
#include "app/studio/clips/inspection/bone_panel.h"
#include "app/studio/clips/inspection/bytes_panel.h"
#include "app/studio/clips/inspection/tradeoff_panel.h"
#include "app/studio/clips/inspection/worst_vertex_visit.h"
#include "app/studio/clips/pane_deck.h"
#include "app/studio/clips/prepare/prepare_tools.h"
#include "app/studio/clips/profiles/profile_notice.h"
#include "app/studio/clips/profiles/profiles_panel.h"
#include "app/studio/clips/project/bones_panel.h"
#include "app/studio/clips/project/budget_bar.h"
#include "app/studio/clips/project/clips_panel.h"
#include "app/studio/clips/project/meshes_panel.h"
#include "app/studio/clips/project/problems_panel.h"
#include "app/studio/clips/project/scope_frame.h"
#include "app/studio/clips/project/settings_panel.h"
#include "app/studio/clips/project/skeleton_panel.h"
#include "app/studio/clips/project/sources_panel.h"
#include "app/studio/clips/timeline_panel.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/qt_strings.h"
#include "app/studio/common/shared_controls.h"
#include "widgets/comparison_table.h"
#include "widgets/curve_plot.h"
#include "widgets/heat_legend.h"
#include "widgets/layouts.h"
#include "widgets/text.h"

#include <QMenu>
#include <QSettings>
#include <QToolBar>

namespace posepress {
namespace {

constexpr const char* hiddenPanesKey = "clipWorkspace/hiddenPanes";

} // namespace

ClipWorkspace::ClipWorkspace(ClipDocument& document, QAction* openAction, QWidget* parent)
    : AssetWorkspace("clipWorkspace", document, parent), document_(document), comparison_(document),
      errors_(document, comparison_), survey_(new ProjectSurvey(document, comparison_, this)),
      fitter_(new BudgetFitter(document, this)), deck_(new PaneDeck(document, comparison_, errors_, clock())),
      skeleton_(new SkeletonPanel(document, comparison_)),
      timeline_(new TimelinePanel(document, comparison_, errors_, clock())), legend_(new HeatLegend),
      prepare_(new PrepareTools(document, comparison_, clock(), {*timeline_, *skeleton_, deck_->travelAction()}, this)),
      meshes_(new MeshesPanel(document, *deck_)),
      worstVertex_(new WorstVertexVisit(document, comparison_, *deck_, clock(), this)) {
    makeProjectDocks();
    makeResultDocks();
    makeMenus();
    fillToolBar(*makeToolBar(openAction));
    reportStatus();
    docks().setBottomPercent(32);
    docks().place();

    connect(&document, &ClipDocument::opened, this, [this] {
        selectRow(std::nullopt);
        clock().goToFrame(0);
    });
    connect(&comparison_, &Comparison::clipChanged, this, &ClipWorkspace::showClip);
    connect(&document, &ClipDocument::changed, this, [this] { pendingVisit_.reset(); });
    connect(skeleton_, &SkeletonTree::rowPicked, this, &ClipWorkspace::selectRow);
    connect(timeline_, &TimelinePanel::rowPicked, this, &ClipWorkspace::selectRow);
    connect(deck_, &PaneDeck::rowPicked, this, &ClipWorkspace::selectRow);
    connect(&errors_, &ShownErrors::changed, this, [this] {
        legend_->setScale(errors_.scale());
        skeleton_->setHeatScale(errors_.distanceScale());
    });
    connect(worstVertex_, &WorstVertexVisit::arrived, this, [this](std::size_t bone, const QString& description) {
        selectRow(bone);
        emit announced(description);
    });
    connect(&errors_, &ShownErrors::failed, &comparison_, &Comparison::failed);
}

void ClipWorkspace::showOpenFailure(const QString& message) {
    const auto lacksMesh = [](const Asset& asset) { return asset.mesh.vertices.empty(); };
    try {
        std::rethrow_exception(document_.openJob().failure());
    } catch (const LoneMesh& mesh) {
        if (document_.isOpen() && std::ranges::any_of(document_.library()->assets(), lacksMesh))
            return document_.changeMeshSource(mesh.file);
        emit failed(message);
    } catch (const std::exception&) {
        emit failed(message);
    }
}

bool ClipWorkspace::isSettled() const {
    return AssetWorkspace::isSettled() && !fitter_->job().isRunning() && comparison_.isSettled() &&
           errors_.isSettled() && deck_->isSettled() && prepare_->isSettled() && !worstVertex_->job().isRunning() &&
           std::ranges::all_of(inspections_, &InspectionPanel::isSettled);
}

bool ClipWorkspace::isComplete() const {
    return isSettled() && survey_->pendingCount() == 0 && !profiles_->isBusy();
}

void ClipWorkspace::selectRow(std::optional<std::size_t> row) {
    const SampledClip* sampled = comparison_.sampled().get();
    selectedRow_ = sampled && row < sampled->original->compressed.errors.rowCount ? row : std::nullopt;
    deck_->setSelectedRow(selectedRow_);
    skeleton_->setSelectedRow(selectedRow_);
    timeline_->setSelectedRow(selectedRow_);
    for (InspectionPanel* panel : inspections_)
        panel->setSelectedRow(selectedRow_);
}

void ClipWorkspace::goToWorst() {
    timeline_->goToWorst();
}

QList<Job*> ClipWorkspace::jobs() {
    return AssetWorkspace::jobs() << &document_.sourcesJob() << &fitter_->job() << &worstVertex_->job()
                                  << &profiles_->job();
}

QStringList ClipWorkspace::facts() const {
    const SampledClip* sampled = comparison_.sampled().get();
    if (!sampled)
        return {};
    const Clip& clip = sampled->clip;
    QStringList facts{fileNameOf(sampled->asset().file), toQString(clip.name),
                      formatCount(clip.frameCount, tr("frame"), tr("frames")),
                      formatCount(clip.boneCount, tr("bone"), tr("bones"))};
    if (clip.morphCount > 0)
        facts.append(formatCount(clip.morphCount, tr("morph target"), tr("morph targets")));
    const std::size_t triangleCount = sampled->mesh().indices.size() / 3;
    facts << (triangleCount > 0 ? formatCount(triangleCount, tr("triangle"), tr("triangles")) : tr("no mesh"));
    return meshes_->summary().isEmpty() ? facts : facts << meshes_->summary();
}

QString ClipWorkspace::activity() const {
    return comparison_.isSettled() ? QString() : tr("Encoding…");
}

void ClipWorkspace::reportStatus() {
    connect(&document_, &ClipDocument::sourceEditAsked, this, &Workspace::attemptStarted);
    connect(&document_.sourcesJob(), &Job::failed, this, &Workspace::failed);
    connect(&fitter_->job(), &Job::failed, this, &Workspace::failed);
    connect(&worstVertex_->job(), &Job::failed, this, &Workspace::failed);
    connect(deck_, &PaneDeck::meshesChanged, this, &Workspace::statusChanged);
    connect(&comparison_, &Comparison::failed, this, &Workspace::resultFailed);
    connect(&comparison_, &Comparison::clipChanged, this, &Workspace::statusChanged);
    connect(&comparison_, &Comparison::activityChanged, this, &Workspace::statusChanged);
    connect(fitter_, &BudgetFitter::finished, this, [this](Budget budget, const BudgetFit& fit) {
        if (fit.fits)
            emit announced(tr("Fitted into %1: it takes %2, with a max %3 error of %4")
                               .arg(formatBytes(budget.bytes), formatBytes(fit.bytes),
                                    toQString(nameOf(fit.shared.measure)), formatMm(fit.maxErrorMm)));
    });
}

void ClipWorkspace::saveLayout(QSettings& preferences) const {
    QStringList hiddenPanes;
    for (const QAction* pane : deck_->paneActions()) {
        if (!pane->isChecked())
            hiddenPanes.append(pane->objectName());
    }
    preferences.setValue(hiddenPanesKey, hiddenPanes);
    Workspace::saveLayout(preferences);
}

void ClipWorkspace::restoreLayout(const QSettings& preferences) {
    const QStringList hiddenPanes = preferences.value(hiddenPanesKey).toStringList();
    for (QAction* pane : deck_->paneActions()) {
        if (pane->isChecked() && hiddenPanes.contains(pane->objectName()))
            pane->trigger();
    }
    Workspace::restoreLayout(preferences);
}

void ClipWorkspace::makeProjectDocks() {
    using Place = DockLayout::Place;
    auto* budget = new BudgetBar(document_, *survey_, *fitter_);
    auto* clips = new ClipsPanel(document_, *survey_, budget);
    auto* settings = new SettingsPanel(document_);
    auto* bones = new BonesPanel(document_);
    auto* problems = new ProblemsPanel(document_, *survey_);
    auto* sources = new SourcesPanel(document_);
    auto* notices = new DocumentNotices(document_, comparison_);
    notices->follow(*fitter_);
    setViews(stackIn(new QWidget, {makeProfileNotice(document_), notices, deck_}, deck_));
    docks().add(Place::UpperLeft, "clips", tr("Clips"), clips);
    docks().add(Place::UpperLeft, "sources", tr("Sources"), sources);
    docks().add(Place::LowerLeft, "skeleton", tr("Skeleton"), skeleton_->withSearchBar());
    docks().add(Place::LowerLeft, "meshes", tr("Meshes"), meshes_);
    QDockWidget* settingsDock =
        docks().add(Place::Right, "settings", tr("Compression"), new ScopeFrame(document_, settings));
    QDockWidget* bonesDock = docks().add(Place::Right, "bones", tr("Bones"), new ScopeFrame(document_, bones));
    docks().add(Place::Right, "problems", tr("Problems"), problems);
    prepare_->addPrepareDock(docks());

    connect(skeleton_, &SkeletonTree::selectedRowsChanged, bones,
            [this, bones] { bones->setSelection(skeleton_->selectedNames()); });
    connect(notices, &DocumentNotices::unitChangeRequested, this, [settingsDock, settings] {
        bringForward(*settingsDock);
        settings->offerUnits();
    });
    connect(notices, &DocumentNotices::recipeRequested, prepare_, &PrepareTools::showRecipe);
    connect(problems, &ProblemsPanel::problemChosen, this, [this](const ClipProblem& found) {
        document_.setCurrentClip(found.clip);
        pendingVisit_ = {found.clip, found.problem.row, found.problem.playhead.frame};
        visitIfShown();
    });

    clips->list().addActions(prepare_->clipActions());
    sourceActions_ = sources->fileActions();
    exportActions_ = makeExportActions(document_, clips->list(), *this);
    QAction* editBones =
        makeAction({"editBones", tr("B&one Settings")}, this, [bonesDock] { bringForward(*bonesDock); });
    skeleton_->setContextMenuPolicy(Qt::ActionsContextMenu);
    skeleton_->addAction(editBones);
    QAction* reset = makeAction({"resetSettings", tr("Reset &Compression Settings")}, this, [this] {
        document_.editSettings(tr("Reset"), [](CompressionSettings& chosen) { chosen = {}; });
    });
    auto* sorting = new QMenu(tr("S&ort Clips"), this);
    sorting->addActions(clips->list().sortActions());
    addEditMenu({budget->fitAction(), sorting->menuAction(), editBones, clips->useSharedAction(), reset},
                tr("&Deselect Bone"), [this] { selectRow(std::nullopt); });
}

void ClipWorkspace::makeResultDocks() {
    using Place = DockLayout::Place;
    auto* table = new ComparisonTable;
    bindComparisonTable(*table, document_, comparison_);
    docks().add(Place::BottomLeft, "timeline", tr("Timeline"), timeline_);
    docks().add(Place::BottomRight, "comparison", tr("Comparison"), table);
    profiles_ = new ProfileSurvey(document_, this);
    connect(
        docks().add(Place::BottomRight, "profiles", tr("Profiles"), new ProfilesPanel(document_, *profiles_, files())),
        &QDockWidget::visibilityChanged, profiles_, &ProfileSurvey::setWanted);

    auto* bone = new BonePanel(document_, comparison_, errors_, clock());
    addInspection("bone", tr("Bone Inspector"), bone);
    addInspection("bytes", tr("Bytes"), new BytesPanel(document_, comparison_));
    addInspection("tradeoff", tr("Size and Error"), new TradeoffPanel(document_, comparison_));
    prepare_->addRecipeDock(docks());
    // Both show the same frames, so a spike found in one is in view in the other.
    connect(&timeline_->heatmap(), &TimeView::framesChanged, &bone->plot(), &TimeView::setFrames);
    connect(&bone->plot(), &TimeView::framesChanged, &timeline_->heatmap(), &TimeView::setFrames);
}

void ClipWorkspace::addInspection(const char* id, const QString& title, InspectionPanel* panel) {
    const QDockWidget* dock = docks().add(DockLayout::Place::BottomRight, id, title, panel);
    connect(dock, &QDockWidget::visibilityChanged, panel, &InspectionPanel::setInView);
    connect(panel, &InspectionPanel::rowPicked, this, &ClipWorkspace::selectRow);
    inspections_.append(panel);
}

void ClipWorkspace::makeMenus() {
    QAction* colours = makeColourRangeMenu(
        {}, {0.0001, 0.001, 0.01, 0.1, 1}, this, [this](const HeatScale& scale) { errors_.fixDistanceScale(scale); },
        [this] { errors_.fixDistanceScale(std::nullopt); });
    addMenu(tr("P&repare"), prepare_->actions());
    addViewMenu({deck_->paneActions(), deck_->cameraActions() << deck_->cameraMenu(), deck_->displayActions(),
                 timeline_->modeActions() << colours << heatmapMenu(timeline_->heatmap())});
    addPlaybackMenu(timeline_->transport(), {deck_->travelAction(), timeline_->worstAction(), worstVertex_->action()});
}

void ClipWorkspace::fillToolBar(QToolBar& bar) {
    addIcons(bar, deck_->cameraActions());
    bar.addAction(worstVertex_->action());
    bar.addSeparator();
    bar.addActions(deck_->displayActions());
    bar.addWidget(deck_->exaggerationBox());
    bar.addSeparator();
    bar.addWidget(makeMenuButton(tr("Panes"), deck_->paneActions()));
    legend_->setToolTip(tr("The error colours of the panes and the heatmap: cool within the tolerance, warm above it.\n"
                           "The ends follow the clip, unless View > Colour Range fixes them."));
    finishToolBar(bar, legend_, exportActions_,
                  tr("Write a pack with the chosen codec, and the settings that rebuild it"));
}

void ClipWorkspace::resetLayout() {
    Workspace::resetLayout();
    deck_->showUsualPanes();
}

void ClipWorkspace::showClip() {
    // The panels first: the clock and the selection make them draw.
    deck_->showClip();
    skeleton_->showClip();
    timeline_->showClip();
    legend_->setScale(errors_.scale());
    const std::shared_ptr<const SampledClip>& sampled = comparison_.sampled();
    // Dropping bones gives the rows to others.
    const std::size_t boneCount = sampled ? sampled->clip.boneCount : 0;
    selectRow(std::exchange(shownBoneCount_, boneCount) == boneCount ? selectedRow_ : std::nullopt);

    clock().setTimeline(sampled ? Timeline::ofTiming(sampled->clip.timing()) : Timeline());
    prepare_->showClip();
    if (!sampled)
        return;
    if (std::exchange(shownClip_, sampled->choice.index) != sampled->choice.index)
        clock().rewind();
    visitIfShown();
}

void ClipWorkspace::visitIfShown() {
    const SampledClip* shown = comparison_.sampled().get();
    if (!pendingVisit_ || !shown || shown->choice.index != pendingVisit_->clip)
        return;
    const Visit visit = *std::exchange(pendingVisit_, std::nullopt);
    selectRow(visit.row);
    clock().goToFrame(visit.frame);
}

} // namespace posepress
