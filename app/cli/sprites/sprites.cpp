#include "app/cli/pack_commands.h"
#include "app/cli/subcommands.h"
#include "codec/core/error.h"

namespace posepress::cli {

Subcommand spritesCommand() {
    return {"sprites", "Not available yet", {}, [](OutputFormat) { throw Error("this version cannot do that yet"); }};
}

PackCommands spritePackCommands() {
    return {"sprites"};
}

void inspectSpriteSource(const std::filesystem::path&, OutputFormat) {
    throw Error("this version cannot do that yet");
}

} // namespace posepress::cli
