#include "app/document/clips/file_stamps.h"

#include <QDateTime>
#include <QFileInfo>

namespace posepress {

FileStamp stampOf(const std::filesystem::path& file) {
    const QFileInfo info(file);
    if (!info.exists())
        return {file};
    return {file, info.size(), info.lastModified().toMSecsSinceEpoch(), info.metadataChangeTime().toMSecsSinceEpoch()};
}

FileStamps stampsOf(const std::vector<std::filesystem::path>& files) {
    FileStamps stamps;
    for (const std::filesystem::path& file : files)
        stamps.push_back(stampOf(file));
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
