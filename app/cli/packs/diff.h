#pragma once

#include "app/cli/common/options.h"

namespace posepress::cli {

/// Compares two packs, or a pack with its sources, and fails a build that passes a limit.
[[nodiscard]] Subcommand diffCommand();

} // namespace posepress::cli
