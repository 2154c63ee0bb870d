#include "app/studio/workspace_kinds.h"

#include "app/document/clips/clip_document.h"
#include "app/studio/clips/clip_workspace.h"

namespace posepress {
namespace {

WorkspaceParts makeClipWorkspace(QAction* openAction) {
    auto document = std::make_unique<ClipDocument>();
    auto workspace = std::make_unique<ClipWorkspace>(*document, openAction);
    return {std::move(document), std::move(workspace)};
}

} // namespace

WorkspaceParts makeWorkspace(AssetKind kind, QAction* openAction) {
    switch (kind) {
    case AssetKind::Sprites:
        return makeSpriteWorkspace(openAction);
    case AssetKind::MotionDatabase:
        return makeDatabaseWorkspace(openAction);
    case AssetKind::Cutout:
        return makeCutoutWorkspace(openAction);
    case AssetKind::Clips:
        break;
    }
    return makeClipWorkspace(openAction);
}

QString titleOf(AssetKind kind) {
    switch (kind) {
    case AssetKind::Sprites:
        return Workspace::tr("Sprites");
    case AssetKind::MotionDatabase:
        return Workspace::tr("Motion Database");
    case AssetKind::Cutout:
        return Workspace::tr("2D Rig");
    case AssetKind::Clips:
        break;
    }
    return Workspace::tr("Clips");
}

} // namespace posepress
