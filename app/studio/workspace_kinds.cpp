#include "app/studio/workspace_kinds.h"

#include "app/document/clips/clip_document.h"
#include "app/studio/clips/clip_workspace.h"
#include "app/studio/cutout/cutout_workspace.h"
#include "app/studio/database/database_workspace.h"
#include "app/studio/packs/pack_workspace.h"
#include "app/studio/sprites/sprite_workspace.h"

namespace posepress {
namespace {

template <typename Edited, typename View>
WorkspaceParts makeParts(QAction* openAction) {
    auto document = std::make_unique<Edited>();
    auto workspace = std::make_unique<View>(*document, openAction);
    return {std::move(document), std::move(workspace)};
}

struct KindEntry {
    WorkspaceParts (*make)(QAction*);
    const char* title;
    const char* manualPage;
};

const KindEntry& entryOf(WorkspaceKind kind) {
    // In the order of AssetKind, and then the packs.
    static constexpr std::array<KindEntry, 5> entries{{
        {makeParts<ClipDocument, ClipWorkspace>, QT_TR_NOOP("Clips"), "docs/studio.md"},
        {makeParts<SpriteDocument, SpriteWorkspace>, QT_TR_NOOP("Sprites"), "docs/sprites.md#in-the-studio"},
        {makeParts<DatabaseDocument, DatabaseWorkspace>, QT_TR_NOOP("Motion Database"),
         "docs/motion-databases.md#in-the-studio"},
        {makeParts<CutoutDocument, CutoutWorkspace>, QT_TR_NOOP("2D Rig"), "docs/2d-rigs.md#studio"},
        {makeParts<PackDocument, PackWorkspace>, QT_TR_NOOP("Pack"), "docs/packs.md"},
    }};
    const AssetKind* asset = std::get_if<AssetKind>(&kind);
    return asset ? entries.at(static_cast<std::size_t>(*asset)) : entries.back();
}

} // namespace

WorkspaceParts makeWorkspace(WorkspaceKind kind, QAction* openAction) {
    return entryOf(kind).make(openAction);
}

QString titleOf(WorkspaceKind kind) {
    return Workspace::tr(entryOf(kind).title);
}

QString manualPageOf(WorkspaceKind kind) {
    return entryOf(kind).manualPage;
}

} // namespace posepress
