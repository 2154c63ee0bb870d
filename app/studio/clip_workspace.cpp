#include "app/studio/clip_workspace.h"

#include "app/document/clip_document.h"
#include "app/studio/bound_views.h"
#include "app/studio/commands.h"
#include "app/studio/pane_deck.h"
#include "app/studio/project/project_panels.h"
#include "app/studio/timeline_panel.h"
#include "widgets/comparison_table.h"
#include "widgets/heat_legend.h"
#include "widgets/labels.h"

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
    : QMainWindow(parent), document_(document), comparison_(document),
      deck_(new PaneDeck(document, comparison_, clock_)), project_(new ProjectPanels(document, comparison_, this)),
      timeline_(new TimelinePanel(document, comparison_, clock_)), table_(new ComparisonTable),
      legend_(new HeatLegend) {
    setWindowFlags(Qt::Widget);
    bindComparisonTable(*table_, document, comparison_);

    setCentralWidget(makeViewport());
    makeDocks();
    menus_ = {makeEditMenu(), makeViewMenu(), makePlaybackMenu()};
    makeToolBar(openAction);
    placeDocks();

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
}

void ClipWorkspace::selectRow(std::optional<std::size_t> row) {
    const SampledClip* sampled = comparison_.sampled().get();
    selectedRow_ = sampled && row < sampled->original->compressed.errors.rowCount ? row : std::nullopt;
    deck_->setSelectedRow(selectedRow_);
    project_->setSelectedRow(selectedRow_);
    timeline_->setSelectedRow(selectedRow_);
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
    preferences.setValue(docksKey, pendingDocks_ ? *pendingDocks_ : saveState());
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
    if (pendingDocks_ && !restoreState(*pendingDocks_))
        sizeDocks();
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

QDockWidget* ClipWorkspace::makeDock(const char* id, const QString& title, QWidget* content) {
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(QString(id) + "Dock");
    dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
    dock->setWidget(content);
    return dock;
}

void ClipWorkspace::makeDocks() {
    const auto tabsAt = [this](ProjectPanels::Place place) {
        Tabs tabs;
        for (const ProjectPanels::Panel& panel : project_->panels(place))
            tabs.append(makeDock(panel.id, panel.title, panel.content));
        return tabs;
    };
    docks_ = {.upperLeft = tabsAt(ProjectPanels::Place::UpperLeft),
              .lowerLeft = tabsAt(ProjectPanels::Place::LowerLeft),
              .right = tabsAt(ProjectPanels::Place::Right),
              .timeline = {makeDock("timeline", tr("Timeline"), timeline_)},
              .comparison = {makeDock("comparison", tr("Comparison"), table_)}};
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
    menu->addMenu(makeHeatScaleMenu());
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
            ranges->addAction(tr("%1 to %2 mm").arg(scale.lowMm).arg(scale.stopMm(HeatScale::decadeCount)));
        range->setCheckable(true);
        range->setChecked(scale == HeatScale{});
        connect(range, &QAction::triggered, this, [this, scale] { setHeatScale(scale); });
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

    for (QAction* action : QList{openAction} + historyActions_) {
        // Shown without its text.
        action->setPriority(QAction::LowPriority);
        bar->addAction(action);
    }
    for (const QList<QAction*>& group : {deck_->displayActions(), deck_->cameraActions()}) {
        bar->addSeparator();
        bar->addActions(group);
    }
    bar->addSeparator();
    bar->addWidget(makeMenuButton(tr("Panes"), deck_->paneActions()));

    QLabel* legendTitle = plainLabel(tr("Error"), TextStyle::Muted);
    legendTitle->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    legendTitle->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    legend_->setToolTip(tr("The scale of the panes, the heatmap and the skeleton. View > Colour Range shifts it."));
    bar->addWidget(legendTitle);
    bar->addWidget(legend_);
    bar->addSeparator();
    QWidget* exportButton = makeMenuButton(tr("Export"), project_->exportActions());
    exportButton->setObjectName("primaryMenuButton");
    exportButton->setToolTip(tr("Write a pack with the chosen codec, and the settings that rebuild it"));
    bar->addWidget(exportButton);
}

void ClipWorkspace::placeDocks() {
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    placeTabs(Qt::LeftDockWidgetArea, docks_.upperLeft);
    placeTabs(Qt::LeftDockWidgetArea, docks_.lowerLeft);
    placeTabs(Qt::RightDockWidgetArea, docks_.right);
    placeTabs(Qt::BottomDockWidgetArea, docks_.timeline);
    placeTabs(Qt::BottomDockWidgetArea, docks_.comparison);
}

void ClipWorkspace::placeTabs(Qt::DockWidgetArea area, const Tabs& tabs) {
    addDockWidget(area, tabs.front());
    for (qsizetype tab = 1; tab < tabs.size(); ++tab)
        tabifyDockWidget(tabs[tab - 1], tabs[tab]);
}

void ClipWorkspace::sizeDocks() {
    for (const Tabs& tabs : {docks_.upperLeft, docks_.lowerLeft, docks_.right, docks_.timeline, docks_.comparison})
        tabs.front()->raise();
    const auto widthOf = [](const Tabs& tabs) { return tabs.front()->widget()->sizeHint().width(); };
    const int tableWidth = widthOf(docks_.comparison);
    resizeDocks({docks_.upperLeft.front(), docks_.right.front(), docks_.timeline.front(), docks_.comparison.front()},
                {widthOf(docks_.upperLeft), widthOf(docks_.right), width() - tableWidth, tableWidth}, Qt::Horizontal);
    resizeDocks({docks_.upperLeft.front(), docks_.lowerLeft.front(), docks_.timeline.front()},
                {height() * 37 / 100, height() * 30 / 100, height() * 28 / 100}, Qt::Vertical);
}

void ClipWorkspace::resetLayout() {
    for (QDockWidget* dock : docks_.all())
        removeDockWidget(dock);
    placeDocks();
    for (QDockWidget* dock : docks_.all())
        dock->show();
    sizeDocks();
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

void ClipWorkspace::setHeatScale(const HeatScale& scale) {
    deck_->setHeatScale(scale);
    project_->setHeatScale(scale);
    timeline_->setHeatScale(scale);
    legend_->setScale(scale);
}

} // namespace posepress
