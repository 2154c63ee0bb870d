#pragma once

#include "app/document/clips/clip_document.h"
#include "app/document/common/file_watch.h"

#include <map>

namespace posepress {

/// Reads a document's sources again when they change on disk. Files that cannot be read leave it as it was.
class SourceWatcher : public QObject {
    Q_OBJECT

public:
    explicit SourceWatcher(ClipDocument& document, QObject* parent = nullptr);

    [[nodiscard]] Job& job() { return job_; }

signals:
    void reloaded(const std::filesystem::path& changedFile);
    /// Why the document is behind its files. Empty once it no longer is.
    void problemChanged(const QString& message);

private:
    void followDocument();
    void watchFiles();
    void reloadNext();
    void reload(const ClipDocument::Reading& reading, const FileStamps& stamps);

    ClipDocument& document_;
    FileWatch watch_;
    std::weak_ptr<const Library> watched_;
    /// The files as they were at each reading's last attempt, so that a broken one is read only once.
    std::map<std::weak_ptr<LoadedProject>, FileStamps, std::owner_less<>> attempts_;
    std::weak_ptr<LoadedProject> reloading_;
    Job job_;
};

} // namespace posepress
