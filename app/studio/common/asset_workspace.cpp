#include "app/studio/common/asset_workspace.h"

#include "app/document/common/built_document.h"
#include "app/studio/common/document_files.h"
#include "app/studio/common/dialogs.h"
#include "app/studio/common/qt_strings.h"
#include "codec/io/files.h"
#include "widgets/notice.h"

#include <QDialog>
#include <QFileInfo>
#include <QPushButton>
#include <QVBoxLayout>

namespace posepress {

AssetWorkspace::AssetWorkspace(const char* id, BuiltDocument& document, QWidget* parent)
    : Workspace(id, document, parent), document_(document), buildFailure_(new Notice(Notice::Severity::Error, this)),
      outOfDate_(new Notice(Notice::Severity::Info, this)), warnings_(new Notice(Notice::Severity::Warning, this)) {
    buildFailure_->setObjectName("buildFailure");
    outOfDate_->setObjectName("outOfDate");
    warnings_->setObjectName("warnings");
    connect(outOfDate_->addRemedy(tr("Compress")), &QPushButton::clicked, &document, &BuiltDocument::build);

    reportFailures(document.openJob());
    reportFailures(document.exportJob());
    Job& build = document.buildJob();
    connect(&build, &Job::started, buildFailure_, &Notice::clear);
    connect(&build, &Job::started, outOfDate_, &Notice::clear);
    // Queued, since the job's result or failure only follows.
    connect(&build, &Job::stopped, this, &AssetWorkspace::showBuildState, Qt::QueuedConnection);
    connect(&build, &Job::failed, this, [this](const QString& message) {
        buildFailure_->setMessages({message});
        emit resultFailed(message);
    });
    connect(&document, &Document::changed, this, &AssetWorkspace::showBuildState);
    connect(&document, &BuiltDocument::sourceChanged, this, &Workspace::statusChanged);
    connect(&document, &BuiltDocument::resultChanged, this, &Workspace::statusChanged);
}

void AssetWorkspace::open(const QStringList& paths) {
    const std::vector<std::filesystem::path> sources = absolutePaths(paths);
    document_.read(tr("Opening %1").arg(nameOfFiles(sources)), sources,
                   [this, paths, first = sources.front()](const BuiltDocument::Adopt& adopt) {
                       const auto replace = [this, paths, adopt] {
                           adopt();
                           emit opened(paths);
                       };
                       files().settleBeforeOpening(first, replace, [this, paths] { open(paths); });
                   });
}

bool AssetWorkspace::isSettled() const {
    return !document_.isBusy();
}

QList<Job*> AssetWorkspace::jobs() {
    return {&document_.openJob(), &document_.buildJob(), &document_.exportJob()};
}

void AssetWorkspace::setViews(QWidget* views) {
    auto* middle = new QWidget;
    auto* layout = new QVBoxLayout(middle);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (Notice* notice : {buildFailure_, outOfDate_, warnings_})
        layout->addWidget(notice);
    layout->addWidget(views, 1);
    setCentralWidget(middle);
}

void AssetWorkspace::setWarnings(const std::vector<std::string>& warnings) {
    QStringList messages;
    for (const std::string& warning : warnings)
        messages.append(toQString(warning));
    warnings_->setMessages(messages);
}

void AssetWorkspace::askToExportPack(const QString& title) {
    if (!document_.isOpen())
        return;
    const QFileInfo home(files().homePath());
    QString name = home.isDir() ? home.fileName() : home.completeBaseName();
    for (const QLatin1String ending : {QLatin1String(".posepress"), QLatin1String("_ske")})
        name.chop(name.endsWith(ending) ? ending.size() : 0);
    const QDialog* dialog =
        askToSave(this, {title, home.absolutePath() + '/' + name + ".ppk", {tr("Posepress packs (*.ppk)")}}, "ppk",
                  [this](const std::filesystem::path& file) { exportPack(file); });
    // The choice would be made for another project.
    connect(&document_, &Document::opened, dialog, &QDialog::reject);
}

void AssetWorkspace::exportPack(const std::filesystem::path& packFile) {
    const auto start = [this, packFile] { document_.exportTo(tr("Exporting %1").arg(fileNameOf(packFile)), packFile); };
    const std::filesystem::path settingsFile = settingsPathFor(packFile);
    if (QFileInfo(packFile).exists() || (document_.file() && isSameFile(*document_.file(), settingsFile)))
        start();
    else
        askToReplaceSettings(this, settingsFile, start);
}

void AssetWorkspace::showBuildState() {
    if (document_.isResultCurrent()) {
        buildFailure_->clear();
        outOfDate_->clear();
    } else if (!document_.buildJob().isRunning() && buildFailure_->messages().isEmpty()) {
        outOfDate_->setMessages({tr("Compressing was cancelled, so the views do not show the present settings.")});
    }
}

} // namespace posepress
