#pragma once

#include "app/document/loaded_project.h"

namespace posepress {

struct ExportReport {
    std::filesystem::path packFile;
    std::filesystem::path settingsFile;
    std::size_t clipCount = 0;
    std::size_t packBytes = 0;
    double maxErrorMm = 0;
    /// A sentence for each clip that misses its tolerance.
    std::vector<std::string> shortfalls;
};

/// Writes the named clips, or all for no names, as a pack with the settings file that rebuilds it.
[[nodiscard]] ExportReport exportProject(const LoadedProject& loaded, std::vector<std::string> clipNames,
                                         const std::filesystem::path& packFile, const Work& work = {});

} // namespace posepress
