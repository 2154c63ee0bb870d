#pragma once

#include "app/cli/common/options.h"

namespace posepress::cli {

[[nodiscard]] std::vector<Subcommand> subcommands();

} // namespace posepress::cli
