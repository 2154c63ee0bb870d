#include "app/studio/common/workspace.h"

#include "app/document/common/document.h"
#include "app/document/common/job.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/document_files.h"

#include <QDockWidget>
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

QMenu* Workspace::addEditMenu() {
    QMenu* menu = addMenu(tr("&Edit"));
    menu->addActions(historyActions_);
    menu->addSeparator();
    return menu;
}

QMenu* Workspace::addMenu(const QString& title) {
    return menus_.emplace_back(new QMenu(title, this));
}

void Workspace::addLayoutActions(QMenu& menu) {
    menu.addSeparator();
    QMenu* panels = menu.addMenu(tr("&Panels"));
    for (const QDockWidget* dock : docks_.all())
        panels->addAction(dock->toggleViewAction());
    menu.addAction(makeAction({"resetLayout", tr("Reset &Layout")}, this, [this] { resetLayout(); }));
}

QToolBar* Workspace::makeToolBar(QAction* openAction) {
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
    bar->addSeparator();
    return bar;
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

void Workspace::showEvent(QShowEvent* /*event*/) {
    if (pendingDocks_ && !restoreState(*pendingDocks_, DockLayout::version))
        docks_.resize();
    pendingDocks_.reset();
}

} // namespace posepress
