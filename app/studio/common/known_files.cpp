#include "app/studio/common/known_files.h"

#include "app/studio/common/qt_strings.h"
#include "codec/io/asset_kind.h"
#include "codec/io/import.h"

#include <QCoreApplication>
#include <QDir>

namespace posepress {
namespace {

QStringList patternsOf(std::span<const std::string_view> extensions) {
    QStringList patterns;
    for (const std::string_view extension : extensions)
        patterns.append('*' + toQString(extension));
    return patterns;
}

} // namespace

QStringList samplePaths() {
    const QDir folder(QCoreApplication::applicationDirPath() + "/../share/posepress/samples");
    QStringList paths;
    // Images are opened through the JSON that describes them.
    const QStringList patterns = sourcePatterns() << "*.json";
    for (const QFileInfo& file : folder.entryInfoList(patterns, QDir::Files, QDir::Name))
        if (!file.fileName().endsWith("_tex.json"))
            paths.append(file.canonicalFilePath());
    return paths;
}

QString manualFolder() {
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../share/posepress/manual");
}

QStringList sourcePatterns() {
    return patternsOf(importExtensions());
}

QStringList imagePatterns() {
    return patternsOf(imageExtensions());
}

} // namespace posepress
