#pragma once

#include "codec/clip/library.h"
#include "codec/clip/work.h"
#include "codec/skeletal/settings.h"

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
    CompressionSettings settings;

    bool operator==(const Project&) const = default;
};

/// Imports the sources in parallel. Throws Error, naming the file and the cause.
[[nodiscard]] Library loadLibrary(std::span<const Source> sources, const Work& work = {});

} // namespace posepress
