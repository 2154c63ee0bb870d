#include "codec/io/pack_export.h"

#include "codec/io/export_target.h"
#include "codec/io/settings_file.h"

namespace posepress {

void refuseToOverwriteSources(const Project& project, const std::filesystem::path& output) {
    checkExportPaths(project, output, std::nullopt);
}

void checkExportPaths(const Project& project, const std::filesystem::path& packFile,
                      const std::optional<std::filesystem::path>& settingsFile) {
    ExportTarget{packFile, settingsFile}.check([&] { return filesReadFor(project); });
}

void exportPack(const Project& project, std::span<const std::uint8_t> packBytes, const std::filesystem::path& packFile,
                const std::optional<std::filesystem::path>& settingsFile) {
    checkExportPaths(project, packFile, settingsFile);
    ExportTarget{packFile, settingsFile}.write(packBytes,
                                               [&](const auto& file) { return settingsFileText(project, file); });
}

} // namespace posepress
