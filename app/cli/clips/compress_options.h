#pragma once

#include "app/cli/common/options.h"
#include "app/cli/clips/project_options.h"

namespace posepress::cli {

struct CompressOptions {
    ProjectOptions project;
    std::filesystem::path output;
    std::optional<std::filesystem::path> saveSettings;
    std::vector<std::filesystem::path> reports;
    std::optional<std::filesystem::path> previewGlb;
    std::optional<double> failAboveMm;
    bool takesShellsFromMesh = false;
    bool measuresCurves = false;
    unsigned threads = 0;
};
void compress(const CompressOptions& options, OutputFormat format);

} // namespace posepress::cli
