#pragma once

#include "codec/io/database/database_project.h"

/// The settings file of a motion database.
namespace posepress {

/// Throws Error, naming the file and the cause.
[[nodiscard]] DatabaseProject readDatabaseFile(const std::filesystem::path& file);

/// With paths relative to `file`, where it is to be saved.
[[nodiscard]] std::string databaseFileText(const DatabaseProject& project, const std::filesystem::path& file);

} // namespace posepress
