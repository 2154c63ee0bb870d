#pragma once

#include "app/cli/clips/compress_options.h"

namespace posepress::cli {

/// Whether the inputs, or without any the settings file, are those of a 2D rig.
[[nodiscard]] bool namesCutoutRig(const ProjectOptions& options);

/// What `compress` does for one. Throws UsageError for a flag that only clips have.
void compressCutoutRig(const CompressOptions& options, OutputFormat format);

} // namespace posepress::cli
