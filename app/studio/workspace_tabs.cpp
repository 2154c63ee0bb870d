#include "app/studio/workspace_tabs.h"

#include "app/studio/common/document_files.h"
#include "widgets/layouts.h"
#include "widgets/text.h"

#include <QStackedWidget>
#include <QTabBar>
#include <QTimer>

namespace posepress {

WorkspaceTabs::WorkspaceTabs(QWidget* welcomePage, QAction* openAction, QWidget* parent)
    : QWidget(parent), openAction_(openAction), tabs_(new QTabBar), pages_(new QStackedWidget) {
    tabs_->setObjectName("workspaceTabs");
    tabs_->setAutoHide(true);
    tabs_->setExpanding(false);
    tabs_->setTabsClosable(true);
    tabs_->setFocusPolicy(Qt::TabFocus);
    pages_->addWidget(welcomePage);

    stackIn(this, {tabs_, pages_}, pages_);
    tabs_->hide();
    // Not currentChanged, which a new tab sends before it has its kind.
    connect(tabs_, &QTabBar::tabBarClicked, this, [this](int tab) {
        if (tab >= 0)
            bringToFront(kindAt(tab));
    });
    connect(tabs_, &QTabBar::tabCloseRequested, this, &WorkspaceTabs::closeTab);
}

WorkspaceTabs::~WorkspaceTabs() = default;

Workspace& WorkspaceTabs::workspace(WorkspaceKind kind) {
    if (const auto found = parts_.find(kind); found != parts_.end())
        return *found->second.workspace;

    const WorkspaceParts& parts = parts_.emplace(kind, makeWorkspace(kind, openAction_)).first->second;
    Workspace* workspace = parts.workspace.get();
    pages_->addWidget(workspace);
    connect(workspace, &Workspace::opened, this, [this, kind] { bringToFront(kind); });
    connect(&workspace->files(), &DocumentFiles::asking, this, [this, kind] { bringToFront(kind); });
    for (const auto signal : {&Document::changed, &Document::saveStateChanged})
        connect(parts.document.get(), signal, workspace, [this, kind] { nameTab(kind); });
    emit made(*workspace, kind);
    return *workspace;
}

QList<Workspace*> WorkspaceTabs::all() const {
    QList<Workspace*> workspaces;
    for (const auto& [kind, parts] : parts_)
        workspaces.append(parts.workspace.get());
    return workspaces;
}

Workspace* WorkspaceTabs::current() const {
    return qobject_cast<Workspace*>(pages_->currentWidget());
}

std::optional<WorkspaceKind> WorkspaceTabs::currentKind() const {
    return tabs_->count() > 0 ? std::optional(kindAt(tabs_->currentIndex())) : std::nullopt;
}

bool WorkspaceTabs::isPainted() const {
    return pages_->currentWidget()->updatesEnabled();
}

void WorkspaceTabs::closeCurrent() {
    if (tabs_->count() > 0)
        closeTab(tabs_->currentIndex());
}

int WorkspaceTabs::tabOf(WorkspaceKind kind) const {
    return static_cast<int>(tabKinds_.indexOf(kind));
}

void WorkspaceTabs::bringToFront(WorkspaceKind kind) {
    if (tabOf(kind) < 0) {
        tabKinds_.append(kind);
        tabs_->addTab({});
    }
    nameTab(kind);
    tabs_->setCurrentIndex(tabOf(kind));
    showCurrentTab();
}

void WorkspaceTabs::nameTab(WorkspaceKind kind) {
    if (tabOf(kind) < 0)
        return;
    const WorkspaceParts& parts = parts_.at(kind);
    tabs_->setTabText(tabOf(kind), titleOf(kind) + ": " + plainButtonText(parts.workspace->files().projectName()) +
                                       (parts.document->isModified() ? "*" : ""));
}

void WorkspaceTabs::showCurrentTab() {
    QWidget* page = tabs_->count() == 0 ? pages_->widget(0) : &workspace(kindAt(tabs_->currentIndex()));
    if (page == pages_->currentWidget())
        return;
    if (Workspace* hidden = current())
        hidden->clock().setPlaying(false);
    // Laying a workspace out and painting it each take a while, so input gets a turn between them.
    page->setUpdatesEnabled(false);
    QTimer::singleShot(1, page, [page] { page->setUpdatesEnabled(true); });
    pages_->setCurrentWidget(page);
    emit currentChanged();
}

void WorkspaceTabs::closeTab(int tab) {
    const WorkspaceKind kind = kindAt(tab);
    workspace(kind).files().settleBeforeClosing([this, kind] {
        // After the dialog that asked, which is the workspace's child, has gone.
        QMetaObject::invokeMethod(
            this, [this, kind] { remove(kind); }, Qt::QueuedConnection);
    });
}

void WorkspaceTabs::remove(WorkspaceKind kind) {
    if (tabOf(kind) < 0)
        return;
    emit aboutToRemove(workspace(kind));
    tabs_->removeTab(tabOf(kind));
    tabKinds_.removeOne(kind);
    showCurrentTab();
    parts_.erase(kind);
}

} // namespace posepress
