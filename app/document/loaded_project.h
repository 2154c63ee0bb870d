#pragma once

#include "codec/io/project.h"

#include <memory>

namespace posepress {

/// A project together with what its sources held when they were read.
struct LoadedProject {
    Project project;
    std::shared_ptr<const Library> library;

    bool operator==(const LoadedProject&) const = default;
};

/// Throws Error, naming the file and the cause; also for a source without clips.
[[nodiscard]] LoadedProject loadProject(Project project, const Work& work = {});

/// Loads the project in one settings file, or else makes one of the source files, with the given settings.
[[nodiscard]] LoadedProject openFiles(std::span<const std::filesystem::path> files, const CompressionSettings& settings,
                                      const Work& work = {});

} // namespace posepress
