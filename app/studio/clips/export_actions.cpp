#include "app/studio/clips/export_actions.h"

#include "app/document/clips/clip_document.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/dialogs.h"
#include "app/studio/common/document_files.h"
#include "app/studio/common/qt_strings.h"
#include "codec/pipeline/clips/profiles/profile_files.h"
#include "widgets/clip_list.h"
#include "widgets/text.h"

namespace posepress {
namespace {

/// Clip names such as "Armature|Walk" hold characters that file systems refuse.
QString asFileName(QString name) {
    for (const QChar reserved : QStringView(u"/\\:*?\"<>|"))
        name.replace(reserved, '_');
    return name;
}

/// The file dialog has only asked about the project's own pack.
void confirmProfileFiles(QWidget& parent, std::span<const Profile> profiles, const Path& settingsFile,
                         const std::function<void()>& proceed) {
    constexpr qsizetype mostListed = 12;
    QStringList replaced;
    for (const Profile& profile : profiles) {
        for (const auto& [output, ownPath] : profile.outputs) {
            const Path file = pathOfOutput(profile, output, settingsFile);
            if (isFile(file))
                replaced.append(toQString(file.lexically_proximate(settingsFile.parent_path()).string()));
        }
    }
    if (replaced.isEmpty())
        return proceed();
    askToConfirm(&parent, Workspace::tr("Replace the Profiles' Files"),
                 Workspace::tr("These files of the profiles exist. Replace them?") + "\n\n" +
                     replaced.mid(0, mostListed).join('\n') + (replaced.size() > mostListed ? "\n…" : ""),
                 proceed);
}

/// All clips for none, and then every profile too.
void askForPack(ClipDocument& document, Workspace& workspace, std::span<const std::size_t> clips) {
    DocumentFiles& files = workspace.files();
    const QString name = clips.size() == 1 ? asFileName(toQString(document.library()->source(clips.front()).name))
                                           : files.exportName() + (clips.empty() ? "" : "-clips");
    const ClipProject project = document.projectWith(clips);
    const bool takesProfiles = clips.empty() && !project.profiles.empty();
    const auto write = [&document, &workspace, project, takesProfiles](const Path& pack) {
        const Destination destination{pack, settingsPathFor(pack)};
        if (!takesProfiles)
            return document.exportProject(project, destination);
        confirmProfileFiles(workspace, project.profiles, settingsPathFor(pack),
                            [&document, project, destination] { document.exportWithProfiles(project, destination); });
    };
    files.askWhereToExport(
        takesProfiles ? Workspace::tr("Export a Pack, and the Profiles Beside It") : Workspace::tr("Export a Pack"),
        name + ".ppk", Workspace::tr("Posepress packs (*.ppk)"), [&document, &files, project, write](const Path& pack) {
            files.confirmSettings(settingsPathFor(pack), project == document.project(), [write, pack] { write(pack); });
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
        [&] { askForPack(document, workspace, clips.selectedClips()); });
    QObject::connect(&clips, &ClipList::selectionChanged, selected, [&clips, selected] {
        const std::size_t count = clips.selectedClips().size();
        selected->setText(count > 1 ? Workspace::tr("&Export %1 Clips…").arg(count) : Workspace::tr("&Export Clip…"));
    });
    QAction* all = workspace.makeExportAction(
        {"exportAll", Workspace::tr("Export A&ll Clips…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_E}},
        [&] { askForPack(document, workspace, {}); });
    QObject::connect(&document, &Document::changed, all, [&document, all] {
        const std::size_t count = document.project().profiles.size();
        all->setText(count == 0 ? Workspace::tr("Export A&ll Clips…")
                                : Workspace::tr("Export A&ll Clips and %1…")
                                      .arg(formatCount(count, Workspace::tr("Profile"), Workspace::tr("Profiles"))));
    });
    QList<QAction*> actions{selected, all};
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
