#pragma once

#include "app/document/clips/file_stamps.h"
#include "codec/io/project.h"

#include <memory>
#include <variant>

namespace posepress {

/// A project together with what its sources held when they were read.
struct LoadedProject {
    Project project;
    std::shared_ptr<const Library> library;
    /// Of every file that the library was read from.
    FileStamps stamps = {};
    /// The settings file that the project came from.
    std::optional<std::filesystem::path> file = std::nullopt;
};

/// A file with a mesh and no clips, which is of use only beside animations.
struct LoneMesh {
    std::filesystem::path file;
};

using OpenedFiles = std::variant<LoadedProject, LoneMesh>;

/// Throws Error, naming the file and the cause; also for a source without clips.
[[nodiscard]] LoadedProject loadProject(Project project, const Work& work = {});

/// Loads the project with these files and folders as further sources. A file with a mesh and no clips becomes its mesh
/// source.
[[nodiscard]] OpenedFiles addFiles(Project project, std::span<const std::filesystem::path> paths,
                                   const Work& work = {});

/// Loads the project in one settings file, or else makes one of the files and folders, with the given settings.
[[nodiscard]] OpenedFiles openFiles(std::span<const std::filesystem::path> paths, const CompressionSettings& settings,
                                    const Work& work = {});

} // namespace posepress
