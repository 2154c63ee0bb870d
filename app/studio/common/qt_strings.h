#pragma once

#include <QString>

#include <filesystem>
#include <string_view>

namespace posepress {

[[nodiscard]] inline QString toQString(std::string_view utf8) {
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

[[nodiscard]] inline QString fileNameOf(const std::filesystem::path& path) {
    return toQString(path.filename().string());
}

} // namespace posepress
