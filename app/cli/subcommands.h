#pragma once

#include "app/cli/common/options.h"

namespace posepress::cli {

[[nodiscard]] Subcommand inspectCommand();
[[nodiscard]] Subcommand compressCommand();
[[nodiscard]] Subcommand databaseCommand();
[[nodiscard]] Subcommand spritesCommand();
[[nodiscard]] Subcommand buildCommand();
[[nodiscard]] Subcommand decodeCommand();
[[nodiscard]] Subcommand poseCommand();
[[nodiscard]] Subcommand benchCommand();

} // namespace posepress::cli
