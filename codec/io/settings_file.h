#pragma once

#include "codec/io/project.h"

namespace posepress {

/// Source paths come back usable from the current directory. Throws Error, naming the file and the cause.
[[nodiscard]] Project readSettingsFile(const std::filesystem::path& file);

/// The JSON of a project that is to be saved as `file`, with source paths relative to it.
[[nodiscard]] std::string settingsFileText(const Project& project, const std::filesystem::path& file);

} // namespace posepress
