#include "codec/io/export_target.h"

#include "codec/io/files.h"

namespace posepress {

void ExportTarget::check(const std::function<std::vector<std::filesystem::path>()>& inputs) const {
    if (settingsFile && isSameFile(packFile, *settingsFile))
        throw Error(packFile.string() + ": cannot hold both the pack and its settings");
    if (std::error_code ignored; !exists(packFile, ignored) && !(settingsFile && exists(*settingsFile, ignored)))
        return;
    for (const std::filesystem::path& input : inputs()) {
        refuseToOverwrite(input, packFile);
        if (settingsFile)
            refuseToOverwrite(input, *settingsFile);
    }
}

void ExportTarget::write(std::span<const std::uint8_t> packBytes,
                         const std::function<std::string(const std::filesystem::path&)>& settingsText) const {
    StagedFile pack(packFile, packBytes);
    std::optional<StagedFile> settings;
    if (settingsFile)
        settings.emplace(*settingsFile, asBytes(settingsText(*settingsFile)));
    pack.commit();
    if (settings)
        settings->commit();
}

} // namespace posepress
