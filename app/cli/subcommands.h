#pragma once

#include "app/cli/common/kind_commands.h"
#include "codec/io/asset_kind.h"

namespace posepress::cli {

[[nodiscard]] std::vector<Subcommand> subcommands();

[[nodiscard]] KindCommands commandsOf(AssetKind kind);

[[nodiscard]] Subcommand commandOfKind(std::string name, std::string help, AssetKind kind);
/// For clips or a 2D rig, as its inputs say. It has the flags of both, and refuses those of the other kind.
[[nodiscard]] Subcommand compressCommand();
[[nodiscard]] Subcommand optimizeCommand();
/// For a settings file of any kind, so that a build system needs one rule.
[[nodiscard]] Subcommand buildCommand();

} // namespace posepress::cli
