#include "app/studio/workspace_kinds.h"
#include "codec/core/error.h"

namespace posepress {

WorkspaceParts makeDatabaseWorkspace(QAction*) {
    throw Error("this version cannot do that yet");
}

} // namespace posepress
