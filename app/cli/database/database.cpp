#include "app/cli/pack_commands.h"
#include "app/cli/subcommands.h"
#include "codec/core/error.h"

namespace posepress::cli {

Subcommand databaseCommand() {
    return {"database", "Not available yet", {}, [](OutputFormat) { throw Error("this version cannot do that yet"); }};
}

PackCommands databasePackCommands() {
    return {"a motion database"};
}

} // namespace posepress::cli
