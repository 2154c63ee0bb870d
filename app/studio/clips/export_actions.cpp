#include "app/studio/clips/export_actions.h"

#include "app/document/clips/clip_document.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/dialogs.h"
#include "app/studio/common/qt_strings.h"
#include "codec/io/files.h"
#include "codec/io/pack_export.h"
#include "codec/io/preview_export.h"
#include "codec/io/report/report.h"
#include "widgets/clip_list.h"

#include <QDialog>
#include <QFileInfo>

namespace posepress {
namespace {

/// Clip names such as "Armature|Walk" hold characters that file systems refuse.
QString asFileName(QString name) {
    for (const QChar reserved : QStringView(u"/\\:*?\"<>|"))
        name.replace(reserved, '_');
    return name;
}

} // namespace

ExportActions::ExportActions(ClipDocument& document, const ClipList& clips, QWidget* owner)
    : QObject(owner), document_(document), clips_(clips), owner_(owner),
      exportSelected_(makeAction({"exportSelected", tr("&Export Clip…"), {Qt::CTRL | Qt::Key_E}, Icon::Export}, this,
                                 [this] { askForPack(selectedNames()); })) {
    actions_ = {exportSelected_, makeAction({"exportAll", tr("Export A&ll Clips…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_E}},
                                            this, [this] { askForPack({}); })};
    addExport("exportGlb", tr("Export Decoded &GLB…"),
              {tr("Export the Decoded Animation"), "-decoded", "glb", tr("Binary glTF (*.glb)")}, exportDecodedGlb);
    addExport("exportHtml", tr("Export Report as &HTML…"),
              {tr("Export a Report"), "-report", "html", tr("Web pages (*.html *.htm)")}, exportReport);
    addExport("exportCsv", tr("Export Report as &CSV…"),
              {tr("Export a Report"), "-report", "csv", tr("Spreadsheets (*.csv)")}, exportReport);

    connect(&clips, &ClipList::selectionChanged, this, &ExportActions::updateActions);
    connect(&document.exportJob(), &Job::started, this, &ExportActions::updateActions);
    connect(&document.exportJob(), &Job::stopped, this, &ExportActions::updateActions);
    connect(&document, &ClipDocument::opened, this, [this] { folder_.clear(); });
    updateActions();
}

void ExportActions::addExport(const char* id, const QString& text, const FileKind& kind, ProjectWriter write) {
    actions_.append(makeAction({id, text}, this, [this, kind, write] {
        askForFile(kind, projectName(),
                   [this, write](const std::filesystem::path& file) { document_.exportFile(write, file); });
    }));
}

void ExportActions::updateActions() {
    const std::size_t count = clips_.selectedClips().size();
    exportSelected_->setText(count > 1 ? tr("&Export %1 Clips…").arg(count) : tr("&Export Clip…"));
    for (QAction* action : actions_)
        action->setEnabled(document_.isOpen() && !document_.exportJob().isRunning());
}

std::vector<std::string> ExportActions::selectedNames() const {
    std::vector<std::string> names;
    for (const std::size_t clip : clips_.selectedClips())
        names.push_back(document_.library()->source(clip).name);
    return names;
}

QFileInfo ExportActions::homeFile() const {
    return QFileInfo(document_.file().value_or(document_.project().sources.front().path));
}

QString ExportActions::projectName() const {
    const QString name = homeFile().completeBaseName();
    const QLatin1String ending(".posepress");
    return name.endsWith(ending) ? name.chopped(ending.size()) : name;
}

void ExportActions::askForFile(const FileKind& kind, const QString& name,
                               const std::function<void(const std::filesystem::path&)>& chosen) {
    const QString folder = folder_.isEmpty() ? homeFile().absolutePath() : folder_;
    const QString suggested = folder + '/' + name + kind.nameEnding + '.' + kind.suffix;
    const QDialog* dialog = askToSave(owner_, {kind.title, suggested, {kind.filter}}, kind.suffix,
                                      [this, chosen](const std::filesystem::path& file) {
                                          folder_ = QFileInfo(file).absolutePath();
                                          chosen(file);
                                      });
    // The choice would be made for another project.
    connect(&document_, &ClipDocument::opened, dialog, &QDialog::reject);
}

void ExportActions::askForPack(const std::vector<std::string>& clipNames) {
    const bool isOneClip = clipNames.size() == 1;
    const FileKind kind{tr("Export a Pack"), clipNames.size() > 1 ? "-clips" : "", "ppk",
                        tr("Posepress packs (*.ppk)")};
    askForFile(kind, isOneClip ? asFileName(toQString(clipNames.front())) : projectName(),
               [this, clipNames](const std::filesystem::path& file) { exportPackTo(clipNames, file); });
}

void ExportActions::exportPackTo(const std::vector<std::string>& clipNames, const std::filesystem::path& packFile) {
    const std::filesystem::path settingsFile = settingsPathFor(packFile);
    const bool isOwnFile = document_.file() && isSameFile(*document_.file(), settingsFile);
    const bool isAgreed = isOwnFile ? clipNames == document_.project().clips : QFileInfo(packFile).exists();
    const auto start = [this, clipNames, packFile] { document_.exportClips(clipNames, packFile); };
    if (isAgreed)
        start();
    else
        askToReplaceSettings(owner_, settingsFile, start);
}

} // namespace posepress
