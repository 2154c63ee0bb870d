#include "app/document/project/source_watcher.h"

#include <QFileInfo>
#include <QFileSystemWatcher>
#include <QSet>
#include <QTimer>

#include <algorithm>

namespace posepress {
namespace {

/// An exporter writes in bursts, and may write several files.
constexpr std::chrono::milliseconds quietDelay{400};

} // namespace

SourceWatcher::SourceWatcher(ClipDocument& document, QObject* parent)
    : QObject(parent), document_(document), watcher_(new QFileSystemWatcher(this)), quietTimer_(new QTimer(this)) {
    quietTimer_->setSingleShot(true);
    quietTimer_->setInterval(quietDelay);
    connect(watcher_, &QFileSystemWatcher::fileChanged, quietTimer_, qOverload<>(&QTimer::start));
    connect(watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
        // Other files that keep changing in the folder must not put the reading off for ever.
        if (!quietTimer_->isActive())
            quietTimer_->start();
        watchFiles();
    });
    connect(quietTimer_, &QTimer::timeout, this, &SourceWatcher::reloadNext);
    connect(&document, &ClipDocument::opened, &job_, &Job::abandon);
    connect(&document, &ClipDocument::changed, this, &SourceWatcher::followDocument);
    connect(&job_, &Job::stopped, this, &SourceWatcher::reloadNext, Qt::QueuedConnection);
    connect(&job_, &Job::failed, this, [this](const QString& message) {
        if (reloading_.lock() == document_.readings().front())
            emit problemChanged(message);
    });
}

void SourceWatcher::followDocument() {
    if (watched_.lock() == document_.library())
        return;
    watched_ = document_.library();
    attempts_.clear();
    emit problemChanged({});
    QMetaObject::invokeMethod(this, &SourceWatcher::reloadNext, Qt::QueuedConnection);
}

void SourceWatcher::watchFiles() {
    // A file that is replaced or deleted drops out of the watch. Its folder tells when it is back.
    QSet<QString> wanted;
    for (const ClipDocument::Reading& reading : document_.readings()) {
        for (const FileStamp& stamp : reading->stamps) {
            const QFileInfo file(stamp.path);
            wanted << file.absoluteFilePath() << file.absolutePath();
        }
    }
    for (const QString& path : watcher_->files() + watcher_->directories()) {
        if (!wanted.remove(path))
            watcher_->removePath(path);
    }
    for (const QString& path : wanted) {
        if (QFileInfo::exists(path))
            watcher_->addPath(path);
    }
}

void SourceWatcher::reloadNext() {
    watchFiles();
    if (job_.isRunning() || quietTimer_->isActive())
        return;
    for (const ClipDocument::Reading& reading : document_.readings()) {
        const FileStamps stamps = restamped(reading->stamps);
        if (stamps != reading->stamps && std::exchange(attempts_[reading], stamps) != stamps) {
            reload(reading, stamps);
            return;
        }
    }
}

void SourceWatcher::reload(const ClipDocument::Reading& reading, const FileStamps& stamps) {
    const std::filesystem::path changedFile = std::ranges::mismatch(stamps, reading->stamps).in1->path;
    reloading_ = reading;
    job_.start(
        tr("Reloading %1").arg(QFileInfo(changedFile).fileName()),
        [project = reading->project](const Work& work) { return loadProject(project, work); },
        [this, reading, changedFile](LoadedProject reread) {
            document_.replaceReading(reading, std::move(reread));
            if (reading == document_.readings().front())
                emit reloaded(changedFile);
        });
}

} // namespace posepress
