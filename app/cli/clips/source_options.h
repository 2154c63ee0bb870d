#pragma once

#include "app/cli/common/options.h"
#include "codec/pipeline/clips/clip_pipeline.h"

namespace posepress::cli {

/// What the command line says about a project's files and its recipe.
class SourceOptions {
public:
    void declare(OptionList& list);
    /// Inputs replace the project's sources.
    void applyTo(ClipProject& project, std::span<const Path> inputs);
    /// Keeps saved settings with their clips among other sources. If it returns true, apply the recipe again.
    [[nodiscard]] bool pinClips(ClipProject& project, const Library& library) const;

private:
    Recipe steps_;
    std::optional<Path> mesh_;
    Paths replacedSources_;
};

/// All that is to be said once the files are read and prepared.
[[nodiscard]] std::vector<std::string> sourceWarnings(const ClipProject& project, const Library& library);

} // namespace posepress::cli
