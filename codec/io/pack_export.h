#pragma once

#include "codec/io/files.h"
#include "codec/io/project.h"

namespace posepress {

/// Throws Error if writing `output` would replace a file that the project reads.
void refuseToOverwriteSources(const Project& project, const std::filesystem::path& output);

/// Throws Error if exporting would overwrite a file that the project reads. Call it early to fail before long work.
void checkExportPaths(const Project& project, const std::filesystem::path& packFile,
                      const std::optional<std::filesystem::path>& settingsFile);

/// Writes a pack and, if a path is given, the settings file that rebuilds it. Each is replaced atomically, and neither
/// until both are written. Throws Error, also for a path that is one of the project's sources.
void exportPack(const Project& project, std::span<const std::uint8_t> packBytes, const std::filesystem::path& packFile,
                const std::optional<std::filesystem::path>& settingsFile);

} // namespace posepress
