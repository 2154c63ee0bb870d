#include "codec/io/file_stamps.h"

#include <QDateTime>
#include <QFileInfo>

namespace posepress {

FileStamp stampOf(const std::filesystem::path& file) {
    const QFileInfo info(file);
    if (!info.exists())
        return {file};
    return {file, info.size(), info.lastModified().toMSecsSinceEpoch(), info.metadataChangeTime().toMSecsSinceEpoch()};
}

void InputLog::note(const std::filesystem::path& path) {
    const std::scoped_lock lock(mutex_);
    stamps_.try_emplace(path, stampOf(path));
}

void InputLog::note(std::span<const std::filesystem::path> paths) {
    for (const std::filesystem::path& path : paths)
        note(path);
}

FileStamps InputLog::stamps() const {
    const std::scoped_lock lock(mutex_);
    FileStamps stamps;
    for (const auto& [path, stamp] : stamps_)
        stamps.push_back(stamp);
    return stamps;
}

std::vector<std::filesystem::path> pathsOf(const FileStamps& stamps) {
    std::vector<std::filesystem::path> paths;
    for (const FileStamp& stamp : stamps)
        paths.push_back(stamp.path);
    return paths;
}

FileStamps restamped(FileStamps stamps) {
    for (FileStamp& stamp : stamps)
        stamp = stampOf(stamp.path);
    return stamps;
}

} // namespace posepress
