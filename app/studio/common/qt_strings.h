#pragma once

#include <QStringList>

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace posepress {

[[nodiscard]] inline QString toQString(std::string_view utf8) {
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

[[nodiscard]] inline QStringList toQStrings(std::span<const std::string> texts) {
    QStringList list;
    for (const std::string& text : texts)
        list.append(toQString(text));
    return list;
}

[[nodiscard]] inline QString fileNameOf(const std::filesystem::path& path) {
    return toQString(path.filename().string());
}

} // namespace posepress
