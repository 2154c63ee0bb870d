#pragma once

#include "app/cli/common/build.h"

namespace posepress::cli {

struct ProfileChoice {
    std::vector<std::string> names;
    bool takesAll = false;
};

/// Writes the chosen profiles of a settings file of clips, as one set of files.
void buildProfiles(const BuildOptions& options, const ProfileChoice& choice, OutputFormat format);

} // namespace posepress::cli
