#include "app/studio/common/asset_workspace.h"

#include "app/document/common/document.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/dialogs.h"
#include "app/studio/common/document_files.h"
#include "app/studio/common/qt_strings.h"
#include "codec/io/files.h"
#include "widgets/layouts.h"
#include "widgets/notice.h"
#include "widgets/text.h"

#include <QPushButton>

namespace posepress {

AssetWorkspace::AssetWorkspace(const char* id, Document& document, QWidget* parent)
    : Workspace(id, document, parent), document_(document), buildFailure_(new Notice(Notice::Severity::Error, this)),
      outOfDate_(new Notice(Notice::Severity::Info, this)), warnings_(new Notice(Notice::Severity::Warning, this)),
      exportWarnings_(new Notice(Notice::Severity::Warning, this)) {
    buildFailure_->setObjectName("buildFailure");
    outOfDate_->setObjectName("outOfDate");
    warnings_->setObjectName("warnings");
    exportWarnings_->setObjectName("exportWarnings");
    connect(&document.exportJob(), &Job::started, exportWarnings_, &Notice::clear);
    connect(&document, &Document::opened, exportWarnings_, &Notice::clear);
    connect(outOfDate_->addRemedy(tr("Resume")), &QPushButton::clicked, &document, &Document::build);

    connect(&document.openJob(), &Job::started, this, &Workspace::attemptStarted);
    connect(&document.openJob(), &Job::failed, this, &AssetWorkspace::showOpenFailure);
    connect(&document, &Document::exported, this, &AssetWorkspace::announceExport);
    connect(&document, &Document::reloaded, this,
            [this](const Path& file) { emit announced(tr("Reloaded %1").arg(fileNameOf(file))); });
    connect(&files(), &DocumentFiles::reloadRequested, this, [this](const QString& path) {
        document_.read(tr("Reloading"), absolutePaths({path}), [](const Document::Adopt& adopt) { adopt(); });
    });
    reportFailures(document.exportJob());
    Job& build = document.buildJob();
    connect(&build, &Job::started, buildFailure_, &Notice::clear);
    connect(&build, &Job::started, outOfDate_, &Notice::clear);
    // Queued, since the job's result or failure only follows.
    connect(&build, &Job::stopped, this, &AssetWorkspace::showBuildState, Qt::QueuedConnection);
    connect(&build, &Job::failed, this, [this](const QString& message) {
        buildFailure_->setMessages(
            {document_.isSourceCurrent()
                 ? message
                 : tr("The sources cannot be read, so their last version stays: %1").arg(message)});
        emit resultFailed(message);
    });
    connect(&document, &Document::changed, this, &AssetWorkspace::showBuildState);
    connect(&document, &Document::sourceChanged, this, &Workspace::statusChanged);
    connect(&document, &Document::resultChanged, this, &Workspace::statusChanged);
}

void AssetWorkspace::open(const QStringList& paths) {
    const std::vector<std::filesystem::path> sources = absolutePaths(paths);
    document_.read(tr("Opening %1").arg(nameOfFiles(sources)), sources,
                   [this, paths, first = sources.front()](const Document::Adopt& adopt) {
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
    setCentralWidget(stackIn(new QWidget, {buildFailure_, outOfDate_, warnings_, exportWarnings_, views}, views));
}

void AssetWorkspace::setWarnings(const std::vector<std::string>& warnings) {
    warnings_->setMessages(toQStrings(warnings));
}

QAction* AssetWorkspace::makeExportAction(const Command& command, std::function<void()> triggered) {
    QAction* action = makeAction(command, this, std::move(triggered));
    const auto enable = [this, action] {
        action->setEnabled(document_.isOpen() && !document_.exportJob().isRunning());
    };
    connect(&document_, &Document::opened, action, enable);
    connect(&document_.exportJob(), &Job::started, action, enable);
    connect(&document_.exportJob(), &Job::stopped, action, enable);
    enable();
    return action;
}

void AssetWorkspace::askToExportPack(const QString& title) {
    files().askWhereToExport(title, files().exportName() + ".ppk", tr("Posepress packs (*.ppk)"),
                             [this](const Path& pack) {
                                 files().confirmSettings(settingsPathFor(pack), true, [this, pack] {
                                     document_.exportTo({pack, settingsPathFor(pack)});
                                 });
                             });
}

void AssetWorkspace::announceExport(const ExportReport& report) {
    exportWarnings_->setMessages(toQStrings(report.warnings));
    const auto& [output, settingsFile] = report.destination;
    const QString figures =
        formatBytes(report.bytes) + (report.maxErrorMm ? tr(", max error %1").arg(formatMm(*report.maxErrorMm)) : "");
    const QString profiles = report.profileCount > 0
                                 ? tr(" and %1").arg(formatCount(report.profileCount, tr("profile"), tr("profiles")))
                                 : "";
    emit announced(tr("Exported %1 (%2)").arg(fileNameOf(output) + profiles, figures) +
                   (settingsFile ? tr(", with the settings in %1").arg(fileNameOf(*settingsFile)) : ""));
}

void AssetWorkspace::showBuildState() {
    if (document_.isResultCurrent()) {
        buildFailure_->clear();
        outOfDate_->clear();
    } else if (!document_.buildJob().isRunning() && buildFailure_->messages().isEmpty()) {
        outOfDate_->setMessages({tr("The work was cancelled, so the views do not show the present settings.")});
    }
}

} // namespace posepress
