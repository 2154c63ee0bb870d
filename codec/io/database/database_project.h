#pragma once

#include "codec/clip/process/step.h"
#include "codec/database/database_settings.h"

namespace posepress {

/// Everything that decides the bytes of a motion database. A settings file holds one.
struct DatabaseProject {
    /// A folder stands for the clips in and below it, whichever they are when it is read.
    std::vector<Source> sources;
    database::Settings settings;
    /// A file whose mesh is lent to the sources that have none. It tells which bones must be held steadier.
    std::optional<Source> meshSource = std::nullopt;

    bool operator==(const DatabaseProject&) const = default;
};

/// Throws Error, naming the file and the cause.
[[nodiscard]] DatabaseProject readDatabaseSettings(const std::filesystem::path& file);
/// With paths relative to `file`, where it is to be saved.
[[nodiscard]] std::string databaseSettingsText(const DatabaseProject& project, const std::filesystem::path& file);

} // namespace posepress
