#include "app/studio/recent_files.h"

#include <QSettings>

namespace posepress {
namespace {

constexpr const char* key = "recentFiles";
constexpr qsizetype maxFiles = 10;

} // namespace

QStringList RecentFiles::paths() const {
    return preferences_.value(key).toStringList();
}

void RecentFiles::add(const QString& absolutePath) {
    QStringList files = paths();
    files.removeAll(absolutePath);
    files.prepend(absolutePath);
    preferences_.setValue(key, files.mid(0, maxFiles));
    emit changed();
}

void RecentFiles::clear() {
    preferences_.remove(key);
    emit changed();
}

} // namespace posepress
