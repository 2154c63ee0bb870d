#pragma once

#include "app/document/clips/loaded_project.h"

namespace posepress {

/// Writes a file about a project's clips, such as a report.
using ProjectWriter = void (*)(const Project&, const Library&, const std::filesystem::path&, const Work&);

struct ExportReport {
    std::filesystem::path packFile;
    std::filesystem::path settingsFile;
    std::size_t clipCount = 0;
    std::size_t packBytes = 0;
    double maxErrorMm = 0;
    /// A sentence for each clip that misses its tolerance.
    std::vector<std::string> shortfalls;
};

/// Writes the project's clips as a pack with the settings file that rebuilds it.
[[nodiscard]] ExportReport exportProject(const LoadedProject& loaded, const std::filesystem::path& packFile,
                                         const Work& work = {});

} // namespace posepress
