#include "app/document/common/file_watch.h"

#include <QFileInfo>
#include <QFileSystemWatcher>
#include <QSet>

namespace posepress {

FileWatch::FileWatch(QObject* parent) : QObject(parent), watcher_(new QFileSystemWatcher(this)) {
    connect(watcher_, &QFileSystemWatcher::fileChanged, this, &FileWatch::noteChange);
    connect(watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
        // Other files that keep changing in the folder must not put the reading off for ever.
        if (!quietTimer_.isActive())
            quietTimer_.start();
        watchFiles();
    });
}

void FileWatch::setFiles(std::vector<std::filesystem::path> files) {
    files_ = std::move(files);
    watchFiles();
}

void FileWatch::noteChange() {
    quietTimer_.start();
}

void FileWatch::watchFiles() {
    // A file that is replaced or deleted drops out of the watch. Its folder tells when it is back.
    QSet<QString> wanted;
    for (const std::filesystem::path& path : files_) {
        const QFileInfo file(path);
        wanted << file.absoluteFilePath() << file.absolutePath();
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

} // namespace posepress
