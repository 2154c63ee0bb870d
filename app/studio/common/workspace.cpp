#include "app/studio/common/workspace.h"

#include "app/document/common/document.h"
#include "app/document/common/job.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/document_files.h"
#include "app/studio/common/transport_bar.h"

#include <QMenu>
#include <QSettings>
#include <QToolBar>
#include <QUndoStack>

namespace posepress {

Workspace::Workspace(const char* id, Document& document, QWidget* parent)
    : QMainWindow(parent), files_(new DocumentFiles(document, this)), docks_(*this) {
    setObjectName(id);
    setWindowFlags(Qt::Widget);
    connect(files_, &DocumentFiles::failed, this, &Workspace::failed);
    if (!document.hasSettings())
        return;

    QAction* undo = document.undoStack().createUndoAction(this, tr("&Undo"));
    undo->setShortcuts(QKeySequence::Undo);
    undo->setIcon(themeIcon(Icon::Undo));
    QAction* redo = document.undoStack().createRedoAction(this, tr("&Redo"));
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    redo->setIcon(themeIcon(Icon::Redo));
    historyActions_ = {undo, redo};
}

void Workspace::saveLayout(QSettings& preferences) const {
    preferences.setValue(docksKey(), pendingDocks_ ? *pendingDocks_ : saveState(DockLayout::version));
}

void Workspace::restoreLayout(const QSettings& preferences) {
    pendingDocks_ = preferences.value(docksKey()).toByteArray();
}

void Workspace::reportFailures(Job& job) {
    connect(&job, &Job::started, this, &Workspace::attemptStarted);
    connect(&job, &Job::failed, this, &Workspace::failed);
}

void Workspace::addMenu(const QString& title, const ActionGroups& groups) {
    QMenu* menu = menus_.emplace_back(new QMenu(title, this));
    for (const QList<QAction*>& group : groups) {
        if (!menu->isEmpty())
            menu->addSeparator();
        menu->addActions(group);
    }
}

void Workspace::addEditMenu(const QList<QAction*>& actions, const QString& deselectText,
                            std::function<void()> deselect) {
    QAction* last = makeAction({"deselect", deselectText, {Qt::Key_Escape}}, this, std::move(deselect));
    addMenu(tr("&Edit"), {historyActions_, actions + QList{last}});
}

void Workspace::addViewMenu(const ActionGroups& groups) {
    auto* panels = new QMenu(tr("&Panels"), this);
    for (const QDockWidget* dock : docks_.all())
        panels->addAction(dock->toggleViewAction());
    panels->addSeparator();
    panels->addAction(
        makeAction({"nextPanel", tr("&Next Panel"), {Qt::Key_F6}}, this, [this] { docks_.focusNeighbour(1); }));
    panels->addAction(makeAction({"previousPanel", tr("&Previous Panel"), {Qt::SHIFT | Qt::Key_F6}}, this,
                                 [this] { docks_.focusNeighbour(-1); }));
    QAction* reset = makeAction({"resetLayout", tr("Reset &Layout")}, this, [this] { resetLayout(); });
    addMenu(tr("&View"), groups + ActionGroups{{panels->menuAction(), reset}});
}

void Workspace::addPlaybackMenu(const TransportBar& transport, const QList<QAction*>& visits) {
    addMenu(tr("&Playback"), {transport.transportActions(), visits});
}

QAction* Workspace::heatmapMenu(const QWidget& heatmap) {
    auto* menu = new QMenu(tr("&Heatmap"), this);
    menu->addActions(heatmap.actions());
    return menu->menuAction();
}

QToolBar* Workspace::makeToolBar(QAction* openAction) {
    QToolBar* bar = addToolBar(tr("Tools"));
    bar->setObjectName("mainToolBar");
    bar->setMovable(false);
    bar->toggleViewAction()->setVisible(false);
    bar->setIconSize({18, 18});
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    addIcons(*bar, QList{openAction} + historyActions_);
    bar->addSeparator();
    return bar;
}

void Workspace::addIcons(QToolBar& bar, const QList<QAction*>& actions) {
    for (QAction* action : actions)
        action->setPriority(QAction::LowPriority);
    bar.addActions(actions);
}

void Workspace::finishToolBar(QToolBar& bar, QWidget* legend, const QList<QAction*>& exportActions,
                              const QString& exportToolTip) {
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar.addWidget(gap);
    if (legend) {
        bar.addWidget(legend);
        bar.addSeparator();
    }
    QWidget* button = makeMenuButton(tr("Export"), exportActions);
    button->setObjectName("primaryMenuButton");
    button->setToolTip(exportToolTip);
    bar.addWidget(button);
}

void Workspace::resetLayout() {
    docks_.reset();
}

void Workspace::resizeEvent(QResizeEvent* /*event*/) {
    // The Export button, at the end, would be the first to go.
    if (auto* bar = findChild<QToolBar*>("mainToolBar", Qt::FindDirectChildrenOnly)) {
        const auto showWords = [bar](bool areShown) {
            bar->setToolButtonStyle(areShown ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
            for (QWidget* label : bar->findChildren<QWidget*>("toolLabel"))
                label->setVisible(areShown);
        };
        showWords(true);
        if (bar->sizeHint().width() > width())
            showWords(false);
    }
}

void Workspace::showEvent(QShowEvent* /*event*/) {
    if (pendingDocks_ && !restoreState(*pendingDocks_, DockLayout::version))
        docks_.resize();
    pendingDocks_.reset();
}

} // namespace posepress
