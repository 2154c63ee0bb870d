#include "app/document/project/file_stamps.h"

#include <QDateTime>
#include <QFileInfo>

namespace posepress {

FileStamp stampOf(const std::filesystem::path& file) {
    const QFileInfo info(file);
    if (!info.exists())
        return {file};
    return {file, info.size(), info.lastModified().toMSecsSinceEpoch(), info.metadataChangeTime().toMSecsSinceEpoch()};
}

FileStamps restamped(FileStamps stamps) {
    for (FileStamp& stamp : stamps)
        stamp = stampOf(stamp.path);
    return stamps;
}

} // namespace posepress
