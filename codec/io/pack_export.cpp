#include "codec/io/pack_export.h"

#include "codec/core/error.h"
#include "codec/io/settings_file.h"

namespace posepress {

void refuseToOverwriteSources(const Project& project, const std::filesystem::path& output) {
    // Finding what a source reads means parsing it, which a new file need not wait for.
    if (std::error_code ignored; !std::filesystem::exists(output, ignored))
        return;
    for (const std::filesystem::path& input : filesReadFor(project))
        refuseToOverwrite(input, output);
}

void checkExportPaths(const Project& project, const std::filesystem::path& packFile,
                      const std::optional<std::filesystem::path>& settingsFile) {
    refuseToOverwriteSources(project, packFile);
    if (settingsFile)
        refuseToOverwriteSources(project, *settingsFile);
    if (settingsFile && isSameFile(packFile, *settingsFile))
        throw Error(packFile.string() + ": cannot hold both the pack and its settings");
}

void exportPack(const Project& project, std::span<const std::uint8_t> packBytes, const std::filesystem::path& packFile,
                const std::optional<std::filesystem::path>& settingsFile) {
    checkExportPaths(project, packFile, settingsFile);
    StagedFile pack(packFile, packBytes);
    std::optional<StagedFile> settings;
    if (settingsFile)
        settings.emplace(*settingsFile, asBytes(settingsFileText(project, *settingsFile)));
    pack.commit();
    if (settings)
        settings->commit();
}

} // namespace posepress
