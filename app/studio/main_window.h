#pragma once

#include "app/document/clip_document.h"
#include "app/studio/recent_files.h"

#include <QMainWindow>

class QStackedWidget;

namespace posepress {

class ClipWorkspace;
class Notice;
class ProjectFiles;
class WelcomePage;

/// Opens files, however they arrive, and shows the workspace for what is open, or else the welcome page.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// The least size at which nothing is cut short.
    static constexpr QSize roomySize{1366, 768};

    /// Recent files and the layout are kept in `preferences`, which must outlive the window.
    MainWindow(QSettings& preferences, const QStringList& samplePaths, QWidget* parent = nullptr);
    ~MainWindow() override;

    /// Reads the files in the background, as one project. If that fails, what is open stays open.
    void open(const QStringList& paths);
    /// Whether nothing is being read, fitted, encoded or written. The survey of all clips may still run.
    [[nodiscard]] bool isSettled() const;

    [[nodiscard]] ClipDocument& document() { return document_; }
    [[nodiscard]] ClipWorkspace& workspace() { return *workspace_; }

signals:
    /// The window shows the message too.
    void failed(const QString& message);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void makeStatusBar();
    void makeMenus(const QStringList& samplePaths);
    void fillFileList(QMenu& menu, const QStringList& paths);
    void restoreWindow();
    void browse();
    void showDocument(const QStringList& paths);
    void showFailure(const QString& message);
    void showMouseHelp();
    void showAbout();

    QSettings& preferences_;
    RecentFiles recentFiles_;
    ClipDocument document_;
    ProjectFiles* files_;
    QAction* openAction_;
    /// Not left to Qt's parent ownership, since it must go before the document.
    std::unique_ptr<ClipWorkspace> workspace_;
    WelcomePage* welcome_;
    QStackedWidget* pages_;
    Notice* failure_;
    /// The user has saved the changes or given them up.
    bool mayClose_ = false;
};

} // namespace posepress
