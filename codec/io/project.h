#pragma once

#include "codec/skeletal/compress.h"

#include <filesystem>

namespace posepress {

struct Source {
    std::filesystem::path path;
    /// Overrides the unit that the file states or that is guessed for it.
    std::optional<double> metresPerUnit = std::nullopt;

    bool operator==(const Source&) const = default;
};

/// Everything that decides the bytes of a pack. A settings file holds one.
struct Project {
    std::vector<Source> sources;
    /// The clips that go into the pack; all of them when empty.
    std::vector<std::string> clips;
    /// Defaults to each clip's own rate.
    std::optional<double> fps;
    /// Shared by all clips.
    CompressionSettings settings;
    ClipOverrides clipOverrides = {};
    /// The size that the pack should keep to. It does not change the bytes: fitBudget changes the settings to meet it.
    std::optional<std::size_t> budgetBytes = std::nullopt;
    /// A file whose mesh is lent to the sources that have none. It need not have clips.
    std::optional<Source> meshSource = std::nullopt;

    bool operator==(const Project&) const = default;
};

/// Imports the sources in parallel. Those without a mesh borrow that of the project's mesh source, or else of the first
/// source that has one. Throws Error, naming the file and the cause.
[[nodiscard]] Library loadLibrary(const Project& project, const Work& work = {});

/// The two steps of loadLibrary. `trim` can drop what is not needed from each file as soon as it is read.
[[nodiscard]] std::vector<Asset> importSources(std::span<const Source> sources, const Work& work,
                                               void (*trim)(Asset&) = nullptr);
[[nodiscard]] Library libraryOf(std::vector<Asset> assets, const std::optional<Source>& meshSource);

/// Every file that loadLibrary reads, such as the buffers of a glTF file, as far as they can be found.
[[nodiscard]] std::vector<std::filesystem::path> filesReadFor(const Project& project);

/// The library must be the project's, and outlive the recipe. Throws Error for a clip that it lacks.
[[nodiscard]] PackPlan recipeOf(const Project& project, const Library& library);

/// A warning for the overrides whose clip or bone the library lacks, which are kept but have no effect.
[[nodiscard]] std::vector<std::string> strayOverrideWarnings(const Project& project, const Library& library);

/// The files, with each folder replaced by the importable files in and below it, in order of path. Throws Error for a
/// folder that has none.
[[nodiscard]] std::vector<std::filesystem::path> expandFolders(std::span<const std::filesystem::path> paths);

} // namespace posepress
