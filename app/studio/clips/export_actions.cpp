#include "app/studio/clips/export_actions.h"

#include "app/document/clips/clip_document.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/document_files.h"
#include "app/studio/common/qt_strings.h"
#include "widgets/clip_list.h"

namespace posepress {
namespace {

/// Clip names such as "Armature|Walk" hold characters that file systems refuse.
QString asFileName(QString name) {
    for (const QChar reserved : QStringView(u"/\\:*?\"<>|"))
        name.replace(reserved, '_');
    return name;
}

/// All clips for none.
void askForPack(ClipDocument& document, DocumentFiles& files, std::span<const std::size_t> clips) {
    const QString name = clips.size() == 1 ? asFileName(toQString(document.library()->source(clips.front()).name))
                                           : files.exportName() + (clips.empty() ? "" : "-clips");
    files.askWhereToExport(Workspace::tr("Export a Pack"), name + ".ppk", Workspace::tr("Posepress packs (*.ppk)"),
                           [&document, &files, project = document.projectWith(clips)](const Path& pack) {
                               files.confirmSettings(settingsPathFor(pack), project == document.project(),
                                                     [&document, project, pack] {
                                                         document.exportProject(project, {pack, settingsPathFor(pack)});
                                                     });
                           });
}

void askForOutput(ClipDocument& document, DocumentFiles& files, const ClipOutput& format) {
    const QString title = toQString(format.title);
    const QString extension = toQString(format.extensions.front());
    files.askWhereToExport(Workspace::tr("Export %1").arg(title),
                           files.exportName() + toQString(format.nameEnding) + extension,
                           QString("%1 (*%2)").arg(title, extension),
                           [&document, &format](const Path& file) { document.exportFile(format, file); });
}

void askForGlb(ClipDocument& document, DocumentFiles& files, const GlbSettings& glb) {
    files.askWhereToExport(
        glb.hasAnimation ? Workspace::tr("Export a Standard GLB") : Workspace::tr("Export the Character Alone"),
        files.exportName() + (glb.hasAnimation ? "-optimized.glb" : "-character.glb"),
        Workspace::tr("Binary glTF (*.glb)"), [&document, glb](const Path& file) { document.exportGlb(glb, file); });
}

} // namespace

QList<QAction*> makeExportActions(ClipDocument& document, const ClipList& clips, AssetWorkspace& workspace) {
    DocumentFiles& files = workspace.files();
    QAction* selected = workspace.makeExportAction(
        {"exportSelected", Workspace::tr("&Export Clip…"), {Qt::CTRL | Qt::Key_E}, Icon::Export},
        [&] { askForPack(document, files, clips.selectedClips()); });
    QObject::connect(&clips, &ClipList::selectionChanged, selected, [&clips, selected] {
        const std::size_t count = clips.selectedClips().size();
        selected->setText(count > 1 ? Workspace::tr("&Export %1 Clips…").arg(count) : Workspace::tr("&Export Clip…"));
    });
    QList<QAction*> actions{selected,
                            workspace.makeExportAction(
                                {"exportAll", Workspace::tr("Export A&ll Clips…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_E}},
                                [&] { askForPack(document, files, {}); })};
    actions << workspace.makeExportAction({"exportGlb", Workspace::tr("Export Standard &GLB…"), {Qt::CTRL | Qt::Key_G}},
                                          [&] { askForGlb(document, files, {document.project().glb.usesMeshopt}); });
    actions << workspace.makeExportAction({"exportCharacter", Workspace::tr("Export Character Alone…")},
                                          [&] { askForGlb(document, files, {.hasAnimation = false}); });
    for (const ClipOutput& format : clipOutputs()) {
        const std::string id = "export" + std::string(format.extensions.front());
        actions << workspace.makeExportAction({id.c_str(), Workspace::tr("Export %1…").arg(toQString(format.title))},
                                              [&] { askForOutput(document, files, format); });
    }
    return actions;
}

} // namespace posepress
