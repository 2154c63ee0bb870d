#pragma once

#include "app/document/common/job.h"
#include "app/studio/recent_files.h"
#include "app/studio/workspace_kinds.h"

#include <QMainWindow>

namespace posepress {

class ManualWindow;
class Notice;
class RecoveryOffers;
class StatusBar;
class WelcomePage;
class WorkspaceTabs;

/// Opens files, however they arrive, and shows the workspace for what is open, or else the welcome page.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// The least size at which nothing is cut short.
    static constexpr QSize roomySize{1366, 768};

    /// Recent files and the layout are kept in `preferences`, which must outlive the window.
    MainWindow(QSettings& preferences, const QStringList& samplePaths, QWidget* parent = nullptr);
    ~MainWindow() override;

    /// Reads the files in the background, as one project, in the workspace that suits them unless `kind` says which.
    /// If that fails, what is open stays open.
    void open(const QStringList& paths, std::optional<AssetKind> kind = std::nullopt);
    /// From now on it keeps copies of unsaved projects in this folder. It also offers those that a crash has left
    /// there.
    void keepRecoveries(const QString& folder);
    /// As the workspaces say it.
    [[nodiscard]] bool isSettled() const;
    [[nodiscard]] bool isComplete() const;

    [[nodiscard]] Workspace& workspace(WorkspaceKind kind);
    /// Null on the welcome page.
    [[nodiscard]] Workspace* currentWorkspace() const;

signals:
    /// Something could not be read, made or written. The window shows the message too.
    void failed(const QString& message);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void follow(Workspace& workspace);
    void makeMenus(const QStringList& samplePaths);
    void fillFileList(QMenu& menu, const QStringList& paths);
    void restoreWindow();
    [[nodiscard]] QString lastFolder() const;
    void browse();
    void browseForDatabase();
    /// Asks about each workspace's changes in turn, and then closes the window.
    void settleAndClose(QList<Workspace*> unsettled);
    void showCurrentWorkspace();
    void showTitleAndStatus();
    void showFailure(const QString& message);
    /// At the page for the workspace in view.
    void showManual();
    void showMouseHelp();
    void showAbout();

    QSettings& preferences_;
    RecentFiles recentFiles_;
    Job sortingJob_;
    QAction* openAction_;
    QAction* closeAction_ = nullptr;
    WelcomePage* welcome_;
    /// Not left to Qt's parent ownership, since the workspaces signal to this window as they go.
    std::unique_ptr<WorkspaceTabs> workspaces_;
    StatusBar* status_;
    Notice* failure_;
    RecoveryOffers* recoveries_;
    ManualWindow* manual_ = nullptr;
    QMenu* fileMenu_ = nullptr;
    QMenu* helpMenu_ = nullptr;
    /// The current workspace's commands go before it in the File menu.
    QAction* fileMenuEnd_ = nullptr;
    QList<QAction*> workspaceFileActions_;
    /// The user has saved the changes or given them up.
    bool mayClose_ = false;
};

} // namespace posepress
