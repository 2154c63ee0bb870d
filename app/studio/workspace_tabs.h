#pragma once

#include "app/studio/workspace_kinds.h"

#include <map>

class QStackedWidget;
class QTabBar;

namespace posepress {

/// Owns the workspaces, one of each kind at most, and shows one of those that have something open, or else the welcome
/// page. Its tabs appear once there are two to choose from.
class WorkspaceTabs : public QWidget {
    Q_OBJECT

public:
    WorkspaceTabs(QWidget* welcomePage, QAction* openAction, QWidget* parent = nullptr);
    ~WorkspaceTabs() override;

    /// Made when it is first asked for.
    [[nodiscard]] Workspace& workspace(WorkspaceKind kind);
    [[nodiscard]] QList<Workspace*> all() const;
    /// Null on the welcome page.
    [[nodiscard]] Workspace* current() const;
    [[nodiscard]] std::optional<WorkspaceKind> currentKind() const;

    /// It must have something open.
    void bringToFront(WorkspaceKind kind);
    /// False for a moment after another page has come to the front.
    [[nodiscard]] bool isPainted() const;
    /// Asks about unsaved changes first.
    void closeCurrent();

signals:
    void made(posepress::Workspace& workspace, posepress::WorkspaceKind kind);
    void aboutToRemove(posepress::Workspace& workspace);
    void currentChanged();

private:
    [[nodiscard]] int tabOf(WorkspaceKind kind) const;
    [[nodiscard]] WorkspaceKind kindAt(int tab) const { return tabKinds_.at(tab); }
    void nameTab(WorkspaceKind kind);
    void showCurrentTab();
    void closeTab(int tab);
    void remove(WorkspaceKind kind);

    QAction* openAction_;
    QTabBar* tabs_;
    QList<WorkspaceKind> tabKinds_;
    QStackedWidget* pages_;
    std::map<WorkspaceKind, WorkspaceParts> parts_;
};

} // namespace posepress
