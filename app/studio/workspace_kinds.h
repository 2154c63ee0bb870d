#pragma once

#include "app/document/common/document.h"
#include "app/studio/common/workspace.h"
#include "codec/io/asset_kind.h"

#include <variant>

namespace posepress {

/// The workspace that plays and compares finished packs.
struct PackViewer {
    auto operator<=>(const PackViewer&) const = default;
};
/// Each kind of asset has a workspace that makes packs of it.
using WorkspaceKind = std::variant<AssetKind, PackViewer>;

/// A workspace and its document. Qt's parents do not own the workspace, since it must go before the document.
struct WorkspaceParts {
    std::unique_ptr<Document> document;
    std::unique_ptr<Workspace> workspace;
};

/// `openAction` heads the workspace's toolbar.
[[nodiscard]] WorkspaceParts makeWorkspace(WorkspaceKind kind, QAction* openAction);

/// "Clips", "Sprites" and so on.
[[nodiscard]] QString titleOf(WorkspaceKind kind);
/// The manual's page about it.
[[nodiscard]] QString manualPageOf(WorkspaceKind kind);

} // namespace posepress
