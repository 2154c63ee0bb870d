#include "app/studio/workspace_kinds.h"

#include "app/document/clips/clip_document.h"
#include "app/studio/clips/clip_workspace.h"
#include "app/studio/cutout/cutout_workspace.h"
#include "app/studio/database/database_workspace.h"
#include "app/studio/sprites/sprite_workspace.h"

namespace posepress {
namespace {

template <typename Edited, typename View>
WorkspaceParts makeParts(QAction* openAction) {
    auto document = std::make_unique<Edited>();
    auto workspace = std::make_unique<View>(*document, openAction);
    return {std::move(document), std::move(workspace)};
}

} // namespace

WorkspaceParts makeWorkspace(AssetKind kind, QAction* openAction) {
    // In the order of AssetKind.
    constexpr std::array makers{makeParts<ClipDocument, ClipWorkspace>, makeParts<SpriteDocument, SpriteWorkspace>,
                                makeParts<DatabaseDocument, DatabaseWorkspace>,
                                makeParts<CutoutDocument, CutoutWorkspace>};
    return makers.at(static_cast<std::size_t>(kind))(openAction);
}

QString titleOf(AssetKind kind) {
    const std::array titles{Workspace::tr("Clips"), Workspace::tr("Sprites"), Workspace::tr("Motion Database"),
                            Workspace::tr("2D Rig")};
    return titles.at(static_cast<std::size_t>(kind));
}

} // namespace posepress
