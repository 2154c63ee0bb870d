#include "app/studio/main_window.h"

#include "app/document/project/budget_fitter.h"
#include "app/document/project/source_watcher.h"
#include "app/studio/clip_workspace.h"
#include "app/studio/commands.h"
#include "app/studio/known_files.h"
#include "app/studio/project/dialogs.h"
#include "app/studio/project/project_files.h"
#include "app/studio/project/project_panels.h"
#include "app/studio/status_bar.h"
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
#include <QStackedWidget>
#include <QVBoxLayout>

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
      files_(new ProjectFiles(document_, this)),
      openAction_(makeAction({"open", tr("&Open…"), {QKeySequence::Open}, Icon::Open}, this, [this] { browse(); })),
      workspace_(std::make_unique<ClipWorkspace>(document_, openAction_)),
      welcome_(new WelcomePage(sourcePatterns().join("  ").remove('*'), samplePaths)), pages_(new QStackedWidget),
      failure_(new Notice(Notice::Severity::Error)) {
    setAcceptDrops(true);
    failure_->setObjectName("failure");
    pages_->addWidget(welcome_);
    pages_->addWidget(workspace_.get());
    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(failure_);
    layout->addWidget(pages_, 1);

    makeStatusBar();
    connect(files_, &ProjectFiles::opened, this, &MainWindow::showDocument);
    connect(files_, &ProjectFiles::failed, this, &MainWindow::showFailure);
    connect(files_, &ProjectFiles::saved, this, [this](const QString& path) {
        failure_->clear();
        recentFiles_.add(path);
    });

    welcome_->setRecentFiles(recentFiles_.paths());
    connect(&recentFiles_, &RecentFiles::changed, welcome_, [this] { welcome_->setRecentFiles(recentFiles_.paths()); });
    connect(welcome_, &WelcomePage::browseRequested, this, &MainWindow::browse);
    connect(welcome_, &WelcomePage::fileChosen, this, [this](const QString& path) { open({path}); });

    makeMenus(samplePaths);
    restoreWindow();
}

MainWindow::~MainWindow() = default;

void MainWindow::open(const QStringList& paths) {
    files_->open(paths);
}

bool MainWindow::isSettled() const {
    const ProjectPanels& project = workspace_->projectPanels();
    return !files_->openJob().isRunning() && !document_.isBusy() && !project.fitter().job().isRunning() &&
           !project.watcher().job().isRunning() && workspace_->isSettled();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    acceptFiles(*event);
}

void MainWindow::dragMoveEvent(QDragMoveEvent* event) {
    acceptFiles(*event);
}

void MainWindow::dropEvent(QDropEvent* event) {
    acceptFiles(*event);
    open(localPaths(*event->mimeData()));
}

void MainWindow::closeEvent(QCloseEvent* event) {
    preferences_.setValue(geometryKey, saveGeometry());
    workspace_->saveLayout(preferences_);
    if (std::exchange(mayClose_, false) || !document_.isModified())
        return;
    event->ignore();
    files_->settleChanges([this] {
        mayClose_ = true;
        // After the dialog that asked has gone.
        QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
    });
}

void MainWindow::makeStatusBar() {
    auto* status = new StatusBar(document_, workspace_->comparison());
    setStatusBar(status);
    const ProjectPanels& project = workspace_->projectPanels();
    status->follow(project.fitter());
    status->follow(project.watcher());
    connect(&project.fitter().job(), &Job::failed, this, &MainWindow::showFailure);
    connect(files_, &ProjectFiles::saved, status,
            [status](const QString& path) { status->announce(tr("Saved %1").arg(QFileInfo(path).fileName())); });
    for (Job* job : {&files_->openJob(), &document_.reloadJob(), &document_.exportJob()}) {
        status->track(*job);
        connect(job, &Job::started, failure_, &Notice::clear);
        connect(job, &Job::failed, this, &MainWindow::showFailure);
    }
}

void MainWindow::makeMenus(const QStringList& samplePaths) {
    QMenu* file = menuBar()->addMenu(tr("&File"));
    file->addAction(openAction_);
    QMenu* recent = file->addMenu(tr("Open &Recent"));
    connect(recent, &QMenu::aboutToShow, this, [this, recent] {
        fillFileList(*recent, recentFiles_.paths());
        recent->addSeparator();
        recent->addAction(tr("&Clear List"), &recentFiles_, &RecentFiles::clear)
            ->setEnabled(!recentFiles_.paths().isEmpty());
    });
    fillFileList(*file->addMenu(tr("Open Sam&ple")), samplePaths);
    for (const QList<QAction*>& group :
         {files_->saveActions(), workspace_->projectPanels().sourceActions(), workspace_->fileActions()}) {
        file->addSeparator();
        file->addActions(group);
    }
    file->addSeparator();
    file->addAction(makeAction({"quit", tr("&Quit"), {Qt::CTRL | Qt::Key_Q}}, this, [this] { close(); }));

    for (QMenu* menu : workspace_->menus())
        menuBar()->addMenu(menu)->setEnabled(false);

    QMenu* help = menuBar()->addMenu(tr("&Help"));
    help->addAction(makeAction({"mouseHelp", tr("&Mouse Controls"), {Qt::Key_F1}}, this, [this] { showMouseHelp(); }));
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
    workspace_->restoreLayout(preferences_);
    if (restoreGeometry(preferences_.value(geometryKey).toByteArray()))
        return;
    const QRect available = screen()->availableGeometry();
    QRect frame({}, (available.size() * 0.9).expandedTo(roomySize).boundedTo(available.size()));
    frame.moveCenter(available.center());
    setGeometry(frame);
}

void MainWindow::browse() {
    const QString sources = sourcePatterns().join(' ');
    const FileQuestion question{tr("Open"),
                                QFileInfo(recentFiles_.paths().value(0, "./")).absolutePath(),
                                {tr("Animations and settings (%1 *.json)").arg(sources),
                                 tr("Animations (%1)").arg(sources), tr("Posepress settings (*.json)"),
                                 tr("All files (*)")}};
    askToOpen(this, question, OpenChoice::Files, [this](const QStringList& paths) { open(paths); });
}

void MainWindow::showDocument(const QStringList& paths) {
    pages_->setCurrentWidget(workspace_.get());
    for (QMenu* menu : workspace_->menus())
        menu->menuAction()->setEnabled(true);
    for (const QString& path : paths)
        recentFiles_.add(QFileInfo(path).absoluteFilePath());
}

void MainWindow::showFailure(const QString& message) {
    failure_->setMessages({message});
    emit failed(message);
}

void MainWindow::showMouseHelp() {
    QMessageBox::information(this, tr("Mouse Controls"),
                             tr("<table cellspacing=6>"
                                "<tr><td><b>Orbit</b><td>Drag in a pane"
                                "<tr><td><b>Pan</b><td>Middle-drag, or Shift and drag"
                                "<tr><td><b>Zoom</b><td>Wheel, or right-drag"
                                "<tr><td><b>Scrub</b><td>Drag on the ruler or the heatmap"
                                "<tr><td><b>Select a bone</b><td>Click it in a pane, the heatmap or the skeleton"
                                "<tr><td><b>Zoom the heatmap</b><td>Wheel for time, Ctrl and wheel for rows"
                                "<tr><td><b>Choose a codec</b><td>Click its caption or its row"
                                "</table>"));
}

void MainWindow::showAbout() {
    QMessageBox::about(this, tr("About Posepress"),
                       tr("Posepress %1\n\nShows what compression does to an animation, and exports it for a game.\n"
                          "Free software under the MIT licence.")
                           .arg(QGuiApplication::applicationVersion()));
}

} // namespace posepress
