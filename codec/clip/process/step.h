#pragma once

#include "codec/clip/library.h"

#include <filesystem>

namespace posepress {

/// A file of clips, and how to read it.
struct Source {
    std::filesystem::path path;
    /// Overrides the unit that the file states or that is guessed for it.
    std::optional<double> metresPerUnit = std::nullopt;
    /// The same for its up axis.
    std::optional<UpAxis> up = std::nullopt;

    bool operator==(const Source&) const = default;
};

/// Steps run stage by stage. Only edits depend on their order, and only they can be in a recipe more than once.
enum class Stage : std::uint8_t { Reading, Editing, Sampling, Choosing };

/// What the command line, the studio and settings files know of a kind of step.
struct StepInfo {
    /// In settings files, and behind "--" as a flag.
    std::string_view name;
    std::string_view title;
    std::string_view summary;
    /// How a step is typed, in short for usage and at length for messages.
    std::string_view placeholder;
    std::string_view choices;
    Stage stage = Stage::Editing;
    bool isRepeatable = true;
};

/// No time in a step may be later.
inline constexpr double latestStepSeconds = 1e7;

} // namespace posepress
