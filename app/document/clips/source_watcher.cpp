#include "app/document/clips/source_watcher.h"

#include <QFileInfo>

#include <algorithm>

namespace posepress {

SourceWatcher::SourceWatcher(ClipDocument& document, QObject* parent) : QObject(parent), document_(document) {
    connect(&watch_, &FileWatch::mayHaveChanged, this, &SourceWatcher::reloadNext);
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
    FileStamps stamps;
    for (const ClipDocument::Reading& reading : document_.readings())
        stamps.insert(stamps.end(), reading->stamps.begin(), reading->stamps.end());
    watch_.setFiles(pathsOf(stamps));
}

void SourceWatcher::reloadNext() {
    watchFiles();
    if (job_.isRunning() || watch_.isWaiting())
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
