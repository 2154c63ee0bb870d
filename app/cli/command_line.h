#pragma once

namespace posepress::cli {

/// Runs the subcommand that the arguments name, or prints the help or version. Throws Error or UsageError.
void runCommandLine(int argc, const char* const* argv);

} // namespace posepress::cli
