#include "app/cli/pack_commands.h"
#include "app/cli/subcommands.h"
#include "codec/core/error.h"

namespace posepress::cli {

PackCommands cutoutPackCommands() {
    return {"a 2D rig"};
}

void inspectCutoutSource(const std::filesystem::path&, OutputFormat) {
    throw Error("this version cannot do that yet");
}

} // namespace posepress::cli
