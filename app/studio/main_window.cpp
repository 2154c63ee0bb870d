#include "app/studio/main_window.h"

#include "app/studio/common/commands.h"
#include "app/studio/common/dialogs.h"
#include "app/studio/common/document_files.h"
#include "app/studio/common/known_files.h"
#include "app/studio/manual/manual_window.h"
#include "app/studio/recovery/recovery_offers.h"
#include "app/studio/status_bar.h"
#include "app/studio/workspace_tabs.h"
#include "codec/pipeline/packs/clip_set.h"
#include "widgets/keyboard_focus.h"
#include "widgets/layouts.h"
#include "widgets/notice.h"
#include "widgets/text.h"
#include "widgets/welcome_page.h"

#include <QDropEvent>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>

namespace posepress {
namespace {

constexpr const char* geometryKey = "window/geometry";

QStringList localPaths(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile())
            paths.append(url.toLocalFile());
    }
    return paths;
}

void acceptFiles(QDropEvent& event) {
    // Never a move, after which a file manager would delete the original.
    event.setDropAction(Qt::CopyAction);
    event.setAccepted(!localPaths(*event.mimeData()).isEmpty());
}

} // namespace

MainWindow::MainWindow(QSettings& preferences, const QStringList& samplePaths, QWidget* parent)
    : QMainWindow(parent), preferences_(preferences), recentFiles_(preferences),
      openAction_(makeAction({"open", tr("&Open…"), {QKeySequence::Open}, Icon::Open}, this, [this] { browse(); })),
      welcome_(new WelcomePage((sourcePatterns() + imagePatterns()).join("  ").remove('*') + "  .json  .xml  .ppk",
                               samplePaths)),
      workspaces_(std::make_unique<WorkspaceTabs>(welcome_, openAction_)), status_(new StatusBar),
      failure_(new Notice(Notice::Severity::Error)), recoveries_(new RecoveryOffers(*workspaces_)) {
    setAcceptDrops(true);
    new KeyboardFocus(this);
    failure_->setObjectName("failure");
    setCentralWidget(stackIn(new QWidget, {failure_, recoveries_, workspaces_.get()}, workspaces_.get()));
    setStatusBar(status_);

    connect(&sortingJob_, &Job::started, failure_, &Notice::clear);
    connect(&sortingJob_, &Job::failed, this, &MainWindow::showFailure);
    connect(recoveries_, &RecoveryOffers::failed, this, &MainWindow::showFailure);
    connect(workspaces_.get(), &WorkspaceTabs::made, this, &MainWindow::follow);
    connect(workspaces_.get(), &WorkspaceTabs::currentChanged, this, &MainWindow::showCurrentWorkspace);
    connect(workspaces_.get(), &WorkspaceTabs::aboutToRemove, this,
            [this](const Workspace& workspace) { workspace.saveLayout(preferences_); });

    welcome_->setRecentFiles(recentFiles_.paths());
    connect(&recentFiles_, &RecentFiles::changed, welcome_, [this] { welcome_->setRecentFiles(recentFiles_.paths()); });
    connect(welcome_, &WelcomePage::browseRequested, this, &MainWindow::browse);
    connect(welcome_, &WelcomePage::databaseRequested, this, &MainWindow::browseForDatabase);
    connect(welcome_, &WelcomePage::fileChosen, this, [this](const QString& path) { open({path}); });

    makeMenus(samplePaths);
    restoreWindow();
    // Its 3D view is slow to make, which is noticed less now than on opening a file.
    static_cast<void>(workspace(AssetKind::Clips));
    showCurrentWorkspace();
}

MainWindow::~MainWindow() = default;

void MainWindow::open(const QStringList& paths, std::optional<AssetKind> kind) {
    if (paths.isEmpty())
        return;
    sortingJob_.start(
        {},
        [files = absolutePaths(paths), kind](const Work&) -> WorkspaceKind {
            if (std::ranges::any_of(files, isPackFile))
                return PackViewer();
            const InputKind found = kindOfInputs(files);
            return found.isSettingsFile ? found.kind : kind.value_or(found.kind);
        },
        [this, paths](WorkspaceKind suited) { workspace(suited).open(paths); });
}

void MainWindow::keepRecoveries(const QString& folder) {
    recoveries_->start(absolutePaths({folder}).front());
}

bool MainWindow::isSettled() const {
    return !sortingJob_.isRunning() && recoveries_->isSettled() && workspaces_->isPainted() &&
           std::ranges::all_of(workspaces_->all(), &Workspace::isSettled);
}

bool MainWindow::isComplete() const {
    return !sortingJob_.isRunning() && workspaces_->isPainted() &&
           std::ranges::all_of(workspaces_->all(), &Workspace::isComplete);
}

Workspace& MainWindow::workspace(WorkspaceKind kind) {
    return workspaces_->workspace(kind);
}

Workspace* MainWindow::currentWorkspace() const {
    return workspaces_->current();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    acceptFiles(*event);
}

void MainWindow::dragMoveEvent(QDragMoveEvent* event) {
    acceptFiles(*event);
}

void MainWindow::dropEvent(QDropEvent* event) {
    acceptFiles(*event);
    const QStringList paths = localPaths(*event->mimeData());
    if (!currentWorkspace() || !currentWorkspace()->takeDrop(paths))
        open(paths);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    preferences_.setValue(geometryKey, saveGeometry());
    QList<Workspace*> unsettled;
    for (Workspace* workspace : workspaces_->all()) {
        workspace->saveLayout(preferences_);
        if (workspace->files().wouldLoseWork())
            unsettled.append(workspace);
    }
    if (std::exchange(mayClose_, false) || unsettled.isEmpty())
        return;
    event->ignore();
    settleAndClose(unsettled);
}

void MainWindow::settleAndClose(QList<Workspace*> unsettled) {
    if (unsettled.isEmpty()) {
        mayClose_ = true;
        close();
        return;
    }
    const Workspace* next = unsettled.takeFirst();
    next->files().settleBeforeClosing([this, unsettled] {
        // After the dialog that asked has gone.
        QMetaObject::invokeMethod(
            this, [this, unsettled] { settleAndClose(unsettled); }, Qt::QueuedConnection);
    });
}

void MainWindow::follow(Workspace& workspace) {
    workspace.restoreLayout(preferences_);
    for (Job* job : workspace.jobs())
        status_->track(*job);
    connect(&workspace, &Workspace::opened, this, [this](const QStringList& paths) {
        status_->clearMessage();
        for (const QString& path : paths)
            recentFiles_.add(QFileInfo(path).absoluteFilePath());
    });
    connect(&workspace, &Workspace::attemptStarted, failure_, &Notice::clear);
    connect(&workspace, &Workspace::attemptStarted, status_, &QStatusBar::clearMessage);
    connect(&workspace, &Workspace::failed, this, &MainWindow::showFailure);
    connect(&workspace, &Workspace::resultFailed, this, &MainWindow::failed);
    connect(&workspace, &Workspace::announced, status_, &StatusBar::announce);
    connect(&workspace, &Workspace::statusChanged, this, &MainWindow::showTitleAndStatus);
    for (const auto signal : {&Document::changed, &Document::saveStateChanged})
        connect(&workspace.files().document(), signal, &workspace, [this] { showTitleAndStatus(); });
    connect(&workspace.files(), &DocumentFiles::saved, this, [this](const QString& path) {
        failure_->clear();
        recentFiles_.add(path);
        status_->announce(tr("Saved %1").arg(QFileInfo(path).fileName()));
    });
}

void MainWindow::makeMenus(const QStringList& samplePaths) {
    QMenu* file = fileMenu_ = menuBar()->addMenu(tr("&File"));
    file->addAction(openAction_);
    file->addAction(
        makeAction({"openDatabase", tr("Open Folder as Motion &Database…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_O}}, this,
                   [this] { browseForDatabase(); }));
    QMenu* recent = file->addMenu(tr("Open &Recent"));
    connect(recent, &QMenu::aboutToShow, this, [this, recent] {
        fillFileList(*recent, recentFiles_.paths());
        recent->addSeparator();
        recent->addAction(tr("&Clear List"), &recentFiles_, &RecentFiles::clear)
            ->setEnabled(!recentFiles_.paths().isEmpty());
    });
    fillFileList(*file->addMenu(tr("Open Sam&ple")), samplePaths);
    fileMenuEnd_ = file->addSeparator();
    closeAction_ = makeAction({"closeProject", tr("&Close Project"), {Qt::CTRL | Qt::Key_W}}, this,
                              [this] { workspaces_->closeCurrent(); });
    file->addAction(closeAction_);
    file->addAction(makeAction({"quit", tr("&Quit"), {Qt::CTRL | Qt::Key_Q}}, this, [this] { close(); }));

    QMenu* help = helpMenu_ = menuBar()->addMenu(tr("&Help"));
    help->addAction(makeAction({"manual", tr("&Manual"), {Qt::Key_F1}}, this, [this] { showManual(); }));
    help->addAction(
        makeAction({"mouseHelp", tr("Mouse &Controls"), {Qt::SHIFT | Qt::Key_F1}}, this, [this] { showMouseHelp(); }));
    help->addSeparator();
    help->addAction(makeAction({"about", tr("&About Posepress")}, this, [this] { showAbout(); }));
    help->addAction(makeAction({"aboutQt", tr("About &Qt")}, this, [this] { QMessageBox::aboutQt(this); }));
}

void MainWindow::fillFileList(QMenu& menu, const QStringList& paths) {
    menu.clear();
    menu.setToolTipsVisible(true);
    for (const QString& path : paths) {
        QAction* action =
            menu.addAction(plainButtonText(QFileInfo(path).fileName()), this, [this, path] { open({path}); });
        action->setToolTip(plainToolTip(path));
    }
}

void MainWindow::restoreWindow() {
    if (restoreGeometry(preferences_.value(geometryKey).toByteArray()))
        return;
    const QRect available = screen()->availableGeometry();
    QRect frame({}, (available.size() * 0.9).expandedTo(roomySize).boundedTo(available.size()));
    frame.moveCenter(available.center());
    setGeometry(frame);
}

QString MainWindow::lastFolder() const {
    return QFileInfo(recentFiles_.paths().value(0, "./")).absolutePath();
}

void MainWindow::browse() {
    const QString clips = sourcePatterns().join(' ');
    const QString images = imagePatterns().join(' ') + " *.xml";
    const FileQuestion question{
        tr("Open"),
        lastFolder(),
        {tr("All that Posepress opens (%1 %2 *.json *.ppk)").arg(clips, images), tr("3D animations (%1)").arg(clips),
         tr("Sprites (%1 *.json)").arg(images), tr("2D rigs from DragonBones or Spine (*.json *.dbbin *.atlas)"),
         tr("Posepress settings (*.json)"), tr("Posepress packs (*.ppk)"), tr("All files (*)")}};
    askToOpen(this, question, OpenChoice::Files, [this](const QStringList& paths) { open(paths); });
}

void MainWindow::browseForDatabase() {
    askToOpen(this, {tr("Open Folder as Motion Database"), lastFolder()}, OpenChoice::Folder,
              [this](const QStringList& paths) { open(paths, AssetKind::MotionDatabase); });
}

void MainWindow::showCurrentWorkspace() {
    for (QAction* action : std::exchange(workspaceFileActions_, {})) {
        fileMenu_->removeAction(action);
        if (action->isSeparator())
            delete action;
    }
    menuBar()->clear();
    menuBar()->addMenu(fileMenu_);
    if (const Workspace* workspace = currentWorkspace()) {
        for (const QList<QAction*>& group :
             Workspace::ActionGroups{workspace->files().saveActions()} + workspace->fileActions()) {
            workspaceFileActions_ += fileMenu_->insertSeparator(fileMenuEnd_);
            workspaceFileActions_ += group;
            fileMenu_->insertActions(fileMenuEnd_, group);
        }
        for (QMenu* menu : workspace->menus())
            menuBar()->addMenu(menu);
    }
    menuBar()->addMenu(helpMenu_);
    closeAction_->setEnabled(currentWorkspace() != nullptr);
    status_->clearMessage();
    showTitleAndStatus();
}

void MainWindow::showTitleAndStatus() {
    const Workspace* workspace = currentWorkspace();
    if (!workspace) {
        setWindowModified(false);
        setWindowTitle({});
        status_->setStatus({}, {});
        return;
    }
    setWindowTitle(workspace->files().projectName().replace("[*]", "[*][*]") + "[*]");
    setWindowModified(workspace->files().document().isModified());
    status_->setStatus(workspace->facts(), workspace->activity());
}

void MainWindow::showFailure(const QString& message) {
    failure_->setMessages({message});
    emit failed(message);
}

void MainWindow::showManual() {
    const QDir folder(manualFolder());
    if (!folder.exists(ManualWindow::frontPage))
        return showFailure(tr("%1: the manual is not installed there").arg(folder.path()));
    if (!manual_)
        manual_ = new ManualWindow(folder, this);
    const std::optional<WorkspaceKind> kind = workspaces_->currentKind();
    manual_->showPage(kind ? manualPageOf(*kind) : ManualWindow::frontPage);
}

void MainWindow::showMouseHelp() {
    QMessageBox::information(this, tr("Mouse Controls"),
                             tr("<table cellspacing=6>"
                                "<tr><td><b>Orbit</b><td>Drag in a 3D pane"
                                "<tr><td><b>Pan</b><td>Middle-drag, or Shift and drag; in a 2D pane, drag"
                                "<tr><td><b>Zoom</b><td>Wheel; in a 3D pane, also right-drag"
                                "<tr><td><b>Scrub</b><td>Drag on the ruler or the heatmap"
                                "<tr><td><b>Select a bone</b><td>Click it in a pane, the heatmap or the skeleton"
                                "<tr><td><b>Zoom the heatmap</b><td>Wheel for time, Ctrl and wheel for rows"
                                "<tr><td><b>Choose a codec</b><td>Click its caption or its row"
                                "<tr><td><b>Find a sprite chunk</b><td>Click it in a frame or in the atlas"
                                "<tr><td><b>Plant or lift a foot</b><td>Drag in its lane of a database's timeline"
                                "</table>"));
}

void MainWindow::showAbout() {
    QMessageBox::about(this, tr("About Posepress"),
                       tr("Posepress %1\n\nShows what compression does to an animation, and exports it for a game.\n"
                          "Free software under the MIT licence.")
                           .arg(QGuiApplication::applicationVersion()));
}

} // namespace posepress
