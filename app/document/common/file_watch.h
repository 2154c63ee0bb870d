#pragma once

#include "app/document/common/delay.h"

#include <QObject>

#include <filesystem>
#include <vector>

class QFileSystemWatcher;

namespace posepress {

/// Says when some files may have changed, once their writer has gone quiet.
class FileWatch : public QObject {
    Q_OBJECT

public:
    explicit FileWatch(QObject* parent = nullptr);

    /// In place of those before. They need not exist.
    void setFiles(std::vector<std::filesystem::path> files);
    /// As if one had just been written.
    void noteChange();

signals:
    void mayHaveChanged();

private:
    void watchFiles();

    std::vector<std::filesystem::path> files_;
    QFileSystemWatcher* watcher_;
    /// An exporter writes in bursts, and may write several files.
    Delay quietTimer_{std::chrono::milliseconds(400), [this] { emit mayHaveChanged(); }};
};

} // namespace posepress
