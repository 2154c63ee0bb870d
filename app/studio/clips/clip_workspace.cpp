#include "app/studio/clips/clip_workspace.h"

#include "app/document/clips/budget_fitter.h"
#include "app/document/clips/project_survey.h"
#include "app/studio/clips/bound_views.h"
#include "app/studio/clips/inspection/bone_panel.h"
#include "app/studio/clips/inspection/bytes_panel.h"
#include "app/studio/clips/inspection/tradeoff_panel.h"
#include "app/studio/clips/pane_deck.h"
#include "app/studio/clips/project/project_panels.h"
#include "app/studio/clips/timeline_panel.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/qt_strings.h"
#include "app/studio/common/shared_controls.h"
#include "widgets/comparison_table.h"
#include "widgets/curve_plot.h"
#include "widgets/heat_legend.h"
#include "widgets/heatmap.h"
#include "widgets/text.h"

#include <QDockWidget>
#include <QMenu>
#include <QSettings>
#include <QToolBar>
#include <QVBoxLayout>

namespace posepress {
namespace {

constexpr const char* hiddenPanesKey = "clipWorkspace/hiddenPanes";

} // namespace

ClipWorkspace::ClipWorkspace(ClipDocument& document, QAction* openAction, QWidget* parent)
    : AssetWorkspace("clipWorkspace", document, parent), document_(document), comparison_(document),
      errors_(document, comparison_), deck_(new PaneDeck(document, comparison_, errors_, clock())),
      project_(new ProjectPanels(document, comparison_, *this)),
      timeline_(new TimelinePanel(document, comparison_, errors_, clock())), table_(new ComparisonTable),
      legend_(new HeatLegend) {
    bindComparisonTable(*table_, document, comparison_);

    setViews(makeViewport());
    makeDocks();
    makeMenus();
    fillToolBar(*makeToolBar(openAction));
    reportStatus();
    docks().place();

    connect(&document, &ClipDocument::opened, this, [this] {
        selectRow(std::nullopt);
        clock().goToFrame(0);
    });
    connect(&comparison_, &Comparison::clipChanged, this, &ClipWorkspace::showClip);
    connect(project_, &ProjectPanels::rowPicked, this, &ClipWorkspace::selectRow);
    connect(project_, &ProjectPanels::visitRequested, this, [this](std::size_t row, runtime::Playhead playhead) {
        selectRow(row);
        clock().goToFrame(playhead.frame);
    });
    connect(timeline_, &TimelinePanel::rowPicked, this, &ClipWorkspace::selectRow);
    connect(deck_, &PaneDeck::rowPicked, this, &ClipWorkspace::selectRow);
    connect(&errors_, &ShownErrors::changed, this, &ClipWorkspace::showLegend);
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
    return AssetWorkspace::isSettled() && !project_->fitter().job().isRunning() && comparison_.isSettled() &&
           errors_.isSettled() && deck_->isSettled() && std::ranges::all_of(inspections_, &InspectionPanel::isSettled);
}

bool ClipWorkspace::isComplete() const {
    return isSettled() && project_->survey().pendingCount() == 0;
}

void ClipWorkspace::selectRow(std::optional<std::size_t> row) {
    const SampledClip* sampled = comparison_.sampled().get();
    selectedRow_ = sampled && row < sampled->original->compressed.errors.rowCount ? row : std::nullopt;
    deck_->setSelectedRow(selectedRow_);
    project_->setSelectedRow(selectedRow_);
    timeline_->setSelectedRow(selectedRow_);
    for (InspectionPanel* panel : inspections_)
        panel->setSelectedRow(selectedRow_);
}

void ClipWorkspace::goToWorst() {
    timeline_->goToWorst();
}

Workspace::ActionGroups ClipWorkspace::fileActions() const {
    return {project_->sourceActions(), project_->exportActions()};
}

QList<Job*> ClipWorkspace::jobs() {
    return AssetWorkspace::jobs() << &document_.sourcesJob() << &project_->fitter().job();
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
    return facts << (triangleCount > 0 ? formatCount(triangleCount, tr("triangle"), tr("triangles")) : tr("no mesh"));
}

QString ClipWorkspace::activity() const {
    return comparison_.isSettled() ? QString() : tr("Encoding…");
}

void ClipWorkspace::reportStatus() {
    connect(&document_, &ClipDocument::sourceEditAsked, this, &Workspace::attemptStarted);
    connect(&document_.sourcesJob(), &Job::failed, this, &Workspace::failed);
    connect(&project_->fitter().job(), &Job::failed, this, &Workspace::failed);
    connect(&comparison_, &Comparison::failed, this, &Workspace::resultFailed);
    connect(&comparison_, &Comparison::clipChanged, this, &Workspace::statusChanged);
    connect(&comparison_, &Comparison::activityChanged, this, &Workspace::statusChanged);
    connect(&project_->fitter(), &BudgetFitter::finished, this, [this](Budget budget, const BudgetFit& fit) {
        if (fit.fits)
            emit announced(tr("Fitted into %1: it takes %2, with a max error of %3")
                               .arg(formatBytes(budget.bytes), formatBytes(fit.bytes), formatMm(fit.maxErrorMm)));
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

QWidget* ClipWorkspace::makeViewport() {
    auto* viewport = new QWidget;
    auto* layout = new QVBoxLayout(viewport);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(project_->notices());
    layout->addWidget(deck_, 1);
    return viewport;
}

void ClipWorkspace::makeDocks() {
    using Place = DockLayout::Place;
    for (const auto& [wanted, place] : {std::pair{ProjectPanels::Place::UpperLeft, Place::UpperLeft},
                                        std::pair{ProjectPanels::Place::LowerLeft, Place::LowerLeft},
                                        std::pair{ProjectPanels::Place::Right, Place::Right}}) {
        for (const ProjectPanels::Panel& panel : project_->panels(wanted))
            docks().add(place, panel.id, panel.title, panel.content);
    }
    docks().add(Place::BottomLeft, "timeline", tr("Timeline"), timeline_);
    docks().add(Place::BottomRight, "comparison", tr("Comparison"), table_);

    auto* bone = new BonePanel(document_, comparison_, errors_, clock());
    addInspection("bone", tr("Bone Inspector"), bone);
    addInspection("bytes", tr("Bytes"), new BytesPanel(document_, comparison_));
    addInspection("tradeoff", tr("Size and Error"), new TradeoffPanel(document_, comparison_));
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
    QMenu* edit = addEditMenu();
    edit->addActions(project_->editActions());
    edit->addAction(
        makeAction({"deselect", tr("&Deselect Bone"), {Qt::Key_Escape}}, this, [this] { selectRow(std::nullopt); }));

    QMenu* menu = addMenu(tr("&View"));
    for (const QList<QAction*>& group : {deck_->paneActions(), deck_->cameraActions(), deck_->displayActions()}) {
        menu->addSeparator();
        menu->addActions(group);
    }
    menu->addSeparator();
    menu->addActions(timeline_->modeActions());
    menu->addMenu(makeColourRangeMenu({}, {0.0001, 0.001, 0.01, 0.1, 1}, this, [this](const HeatScale& scale) {
        errors_.setDistanceScale(scale);
        project_->setHeatScale(scale);
    }));
    menu->addMenu(tr("&Heatmap"))->addActions(timeline_->heatmapActions());
    addLayoutActions(*menu);

    QMenu* playback = addMenu(tr("&Playback"));
    playback->addActions(timeline_->transportActions());
    playback->addSeparator();
    playback->addAction(timeline_->worstAction());
}

void ClipWorkspace::fillToolBar(QToolBar& bar) {
    // These are shown without their text.
    for (QAction* action : deck_->cameraActions())
        action->setPriority(QAction::LowPriority);
    bar.addActions(deck_->cameraActions());
    bar.addSeparator();
    bar.addActions(deck_->displayActions());
    bar.addWidget(deck_->exaggerationBox());
    bar.addSeparator();
    bar.addWidget(makeMenuButton(tr("Panes"), deck_->paneActions()));
    legend_->setToolTip(tr("The error colours of the panes and the heatmap. View > Colour Range shifts them."));
    finishToolBar(bar, legend_, project_->exportActions(),
                  tr("Write a pack with the chosen codec, and the settings that rebuild it"));
}

void ClipWorkspace::resetLayout() {
    Workspace::resetLayout();
    for (QAction* pane : deck_->paneActions()) {
        if (!pane->isChecked())
            pane->trigger();
    }
}

void ClipWorkspace::showClip() {
    // The panels first: the clock and the selection make them draw.
    deck_->showClip();
    project_->showClip();
    timeline_->showClip();
    showLegend();
    selectRow(selectedRow_);

    const std::shared_ptr<const SampledClip>& sampled = comparison_.sampled();
    if (!sampled) {
        clock().setTimeline({});
        return;
    }
    clock().setTimeline(Timeline::ofClip({sampled, &sampled->original->compressed.player()}));
    if (std::exchange(shownClip_, sampled->choice.index) != sampled->choice.index)
        clock().rewind();
}

void ClipWorkspace::showLegend() {
    legend_->setScale(errors_.scale());
}

} // namespace posepress
