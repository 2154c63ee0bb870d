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
    [[nodiscard]] Workspace& workspace(AssetKind kind);
    [[nodiscard]] QList<Workspace*> all() const;
    /// Null on the welcome page.
    [[nodiscard]] Workspace* current() const;

    /// Asks about unsaved changes first.
    void closeCurrent();

signals:
    void made(posepress::Workspace& workspace);
    void aboutToRemove(posepress::Workspace& workspace);
    void currentChanged();

private:
    [[nodiscard]] int tabOf(AssetKind kind) const;
    [[nodiscard]] AssetKind kindAt(int tab) const;
    void bringToFront(AssetKind kind);
    void nameTab(AssetKind kind);
    void showCurrentTab();
    void closeTab(int tab);
    void remove(AssetKind kind);

    QAction* openAction_;
    QTabBar* tabs_;
    QStackedWidget* pages_;
    std::map<AssetKind, WorkspaceParts> parts_;
};

} // namespace posepress
