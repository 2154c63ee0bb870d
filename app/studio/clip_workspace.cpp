#include "app/studio/clip_workspace.h"

#include "app/document/clip_document.h"
#include "app/studio/bound_views.h"
#include "app/studio/commands.h"
#include "app/studio/inspection/bone_panel.h"
#include "app/studio/inspection/bytes_panel.h"
#include "app/studio/inspection/tradeoff_panel.h"
#include "app/studio/pane_deck.h"
#include "app/studio/project/project_panels.h"
#include "app/studio/timeline_panel.h"
#include "widgets/comparison_table.h"
#include "widgets/curve_plot.h"
#include "widgets/heat_legend.h"
#include "widgets/heatmap.h"

#include <QActionGroup>
#include <QDockWidget>
#include <QMenu>
#include <QSettings>
#include <QToolBar>
#include <QUndoStack>
#include <QVBoxLayout>

namespace posepress {
namespace {

constexpr const char* docksKey = "clipWorkspace/docks";
constexpr const char* hiddenPanesKey = "clipWorkspace/hiddenPanes";

} // namespace

ClipWorkspace::ClipWorkspace(ClipDocument& document, QAction* openAction, QWidget* parent)
    : QMainWindow(parent), document_(document), comparison_(document), errors_(document, comparison_),
      deck_(new PaneDeck(document, comparison_, errors_, clock_)),
      project_(new ProjectPanels(document, comparison_, this)),
      timeline_(new TimelinePanel(document, comparison_, errors_, clock_)), table_(new ComparisonTable),
      legend_(new HeatLegend), docks_(*this) {
    setWindowFlags(Qt::Widget);
    bindComparisonTable(*table_, document, comparison_);

    setCentralWidget(makeViewport());
    makeDocks();
    menus_ = {makeEditMenu(), makeViewMenu(), makePlaybackMenu()};
    makeToolBar(openAction);
    docks_.place();

    connect(&document, &ClipDocument::opened, this, [this] {
        selectRow(std::nullopt);
        clock_.goToFrame(0);
    });
    connect(&comparison_, &Comparison::clipChanged, this, &ClipWorkspace::showClip);
    connect(project_, &ProjectPanels::rowPicked, this, &ClipWorkspace::selectRow);
    connect(project_, &ProjectPanels::visitRequested, this, [this](std::size_t row, runtime::Playhead playhead) {
        selectRow(row);
        clock_.goToFrame(playhead.frame);
    });
    connect(timeline_, &TimelinePanel::rowPicked, this, &ClipWorkspace::selectRow);
    connect(deck_, &PaneDeck::rowPicked, this, &ClipWorkspace::selectRow);
    connect(&errors_, &ShownErrors::changed, this, &ClipWorkspace::showLegend);
    connect(&errors_, &ShownErrors::failed, &comparison_, &Comparison::failed);
}

bool ClipWorkspace::isSettled() const {
    return comparison_.isSettled() && errors_.isSettled() && deck_->isSettled() &&
           std::ranges::all_of(inspections_, &InspectionPanel::isSettled);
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

QList<QAction*> ClipWorkspace::fileActions() const {
    return project_->exportActions();
}

void ClipWorkspace::saveLayout(QSettings& preferences) const {
    QStringList hiddenPanes;
    for (const QAction* pane : deck_->paneActions()) {
        if (!pane->isChecked())
            hiddenPanes.append(pane->objectName());
    }
    preferences.setValue(hiddenPanesKey, hiddenPanes);
    preferences.setValue(docksKey, pendingDocks_ ? *pendingDocks_ : saveState(DockLayout::version));
}

void ClipWorkspace::restoreLayout(const QSettings& preferences) {
    const QStringList hiddenPanes = preferences.value(hiddenPanesKey).toStringList();
    for (QAction* pane : deck_->paneActions()) {
        if (pane->isChecked() && hiddenPanes.contains(pane->objectName()))
            pane->trigger();
    }
    pendingDocks_ = preferences.value(docksKey).toByteArray();
}

void ClipWorkspace::showEvent(QShowEvent* /*event*/) {
    if (pendingDocks_ && !restoreState(*pendingDocks_, DockLayout::version))
        docks_.resize();
    pendingDocks_.reset();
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
            docks_.add(place, panel.id, panel.title, panel.content);
    }
    docks_.add(Place::BottomLeft, "timeline", tr("Timeline"), timeline_);
    docks_.add(Place::BottomRight, "comparison", tr("Comparison"), table_);

    auto* bone = new BonePanel(document_, comparison_, errors_, clock_);
    addInspection("bone", tr("Bone Inspector"), bone);
    addInspection("bytes", tr("Bytes"), new BytesPanel(document_, comparison_));
    addInspection("tradeoff", tr("Size and Error"), new TradeoffPanel(document_, comparison_));
    // Both show the same frames, so a spike found in one is in view in the other.
    connect(&timeline_->heatmap(), &TimeView::framesChanged, &bone->plot(), &TimeView::setFrames);
    connect(&bone->plot(), &TimeView::framesChanged, &timeline_->heatmap(), &TimeView::setFrames);
}

void ClipWorkspace::addInspection(const char* id, const QString& title, InspectionPanel* panel) {
    const QDockWidget* dock = docks_.add(DockLayout::Place::BottomRight, id, title, panel);
    connect(dock, &QDockWidget::visibilityChanged, panel, &InspectionPanel::setInView);
    connect(panel, &InspectionPanel::rowPicked, this, &ClipWorkspace::selectRow);
    inspections_.append(panel);
}

QMenu* ClipWorkspace::makeEditMenu() {
    QAction* undo = document_.undoStack().createUndoAction(this, tr("&Undo"));
    undo->setShortcuts(QKeySequence::Undo);
    undo->setIcon(themeIcon(Icon::Undo));
    QAction* redo = document_.undoStack().createRedoAction(this, tr("&Redo"));
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    redo->setIcon(themeIcon(Icon::Redo));
    historyActions_ = {undo, redo};

    auto* menu = new QMenu(tr("&Edit"), this);
    menu->addActions(historyActions_);
    menu->addSeparator();
    menu->addActions(project_->editActions());
    menu->addAction(
        makeAction({"deselect", tr("&Deselect Bone"), {Qt::Key_Escape}}, this, [this] { selectRow(std::nullopt); }));
    return menu;
}

QMenu* ClipWorkspace::makeViewMenu() {
    auto* menu = new QMenu(tr("&View"), this);
    for (const QList<QAction*>& group : {deck_->paneActions(), deck_->cameraActions(), deck_->displayActions()}) {
        menu->addSeparator();
        menu->addActions(group);
    }
    menu->addSeparator();
    menu->addActions(timeline_->modeActions());
    menu->addMenu(makeHeatScaleMenu());
    menu->addMenu(tr("&Heatmap"))->addActions(timeline_->heatmapActions());
    menu->addSeparator();
    QMenu* panels = menu->addMenu(tr("&Panels"));
    for (const QDockWidget* dock : docks_.all())
        panels->addAction(dock->toggleViewAction());
    menu->addAction(makeAction({"resetLayout", tr("Reset &Layout")}, this, [this] { resetLayout(); }));
    return menu;
}

QMenu* ClipWorkspace::makeHeatScaleMenu() {
    auto* menu = new QMenu(tr("Colour &Range"), this);
    auto* ranges = new QActionGroup(menu);
    for (const HeatScale scale : {HeatScale{0.0001}, HeatScale{0.001}, HeatScale{}, HeatScale{0.1}, HeatScale{1}}) {
        QAction* range =
            ranges->addAction(tr("%1 to %2 mm").arg(scale.lowest).arg(scale.errorAtStop(HeatScale::decadeCount)));
        range->setCheckable(true);
        range->setChecked(scale == HeatScale{});
        connect(range, &QAction::triggered, this, [this, scale] {
            errors_.setDistanceScale(scale);
            project_->setHeatScale(scale);
        });
    }
    menu->addActions(ranges->actions());
    return menu;
}

QMenu* ClipWorkspace::makePlaybackMenu() {
    auto* menu = new QMenu(tr("&Playback"), this);
    menu->addActions(timeline_->transportActions());
    menu->addSeparator();
    menu->addAction(timeline_->worstAction());
    return menu;
}

void ClipWorkspace::makeToolBar(QAction* openAction) {
    QToolBar* bar = addToolBar(tr("Tools"));
    bar->setObjectName("mainToolBar");
    bar->setMovable(false);
    bar->toggleViewAction()->setVisible(false);
    bar->setIconSize({18, 18});
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    // These are shown without their text.
    for (QAction* action : QList{openAction} + historyActions_ + deck_->cameraActions())
        action->setPriority(QAction::LowPriority);
    for (const QList<QAction*>& group : {QList{openAction} + historyActions_, deck_->cameraActions()}) {
        bar->addActions(group);
        bar->addSeparator();
    }
    bar->addActions(deck_->displayActions());
    bar->addWidget(deck_->exaggerationBox());
    bar->addSeparator();
    bar->addWidget(makeMenuButton(tr("Panes"), deck_->paneActions()));

    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    legend_->setToolTip(tr("The error colours of the panes and the heatmap. View > Colour Range shifts them."));
    bar->addWidget(gap);
    bar->addWidget(legend_);
    bar->addSeparator();
    QWidget* exportButton = makeMenuButton(tr("Export"), project_->exportActions());
    exportButton->setObjectName("primaryMenuButton");
    exportButton->setToolTip(tr("Write a pack with the chosen codec, and the settings that rebuild it"));
    bar->addWidget(exportButton);
}

void ClipWorkspace::resetLayout() {
    docks_.reset();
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
        clock_.setClip(nullptr);
        return;
    }
    clock_.setClip({sampled, &sampled->original->compressed.player()});
    if (std::exchange(shownClip_, sampled->choice.index) != sampled->choice.index)
        clock_.rewind();
}

void ClipWorkspace::showLegend() {
    legend_->setScale(errors_.scale());
}

} // namespace posepress
