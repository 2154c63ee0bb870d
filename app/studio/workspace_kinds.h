#pragma once

#include "app/document/common/document.h"
#include "app/studio/common/workspace.h"
#include "codec/io/asset_kind.h"

namespace posepress {

/// A workspace and its document. Qt's parents do not own the workspace, since it must go before the document.
struct WorkspaceParts {
    std::unique_ptr<Document> document;
    std::unique_ptr<Workspace> workspace;
};

/// `openAction` heads the workspace's toolbar.
[[nodiscard]] WorkspaceParts makeWorkspace(AssetKind kind, QAction* openAction);

/// "Clips", "Sprites" and so on.
[[nodiscard]] QString titleOf(AssetKind kind);

} // namespace posepress
