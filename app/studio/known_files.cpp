#include "app/studio/known_files.h"

#include "app/studio/qt_strings.h"
#include "codec/io/import.h"

#include <QCoreApplication>
#include <QDir>

namespace posepress {

QStringList samplePaths() {
    const QDir folder(QCoreApplication::applicationDirPath() + "/../share/posepress/samples");
    QStringList paths;
    for (const QFileInfo& file : folder.entryInfoList(sourcePatterns(), QDir::Files, QDir::Name))
        paths.append(file.canonicalFilePath());
    return paths;
}

QStringList sourcePatterns() {
    QStringList patterns;
    for (const std::string_view extension : importExtensions())
        patterns.append('*' + toQString(extension));
    return patterns;
}

} // namespace posepress
