#include "app/studio/export_actions.h"

#include "app/document/clip_document.h"
#include "app/studio/commands.h"
#include "app/studio/qt_strings.h"
#include "codec/skeletal/codecs.h"
#include "widgets/clip_list.h"

#include <QFileDialog>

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
                                 [this] { askForFile(selectedNames()); })),
      exportAll_(makeAction({"exportAll", tr("Export &All Clips…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_E}}, this,
                            [this] { askForFile({}); })) {
    connect(&clips, &ClipList::selectionChanged, this, &ExportActions::updateActions);
    connect(&document.exportJob(), &Job::started, this, &ExportActions::updateActions);
    connect(&document.exportJob(), &Job::stopped, this, &ExportActions::updateActions);
    connect(&document, &ClipDocument::opened, this, [this] { folder_.clear(); });
    updateActions();
}

void ExportActions::updateActions() {
    const std::size_t count = clips_.selectedClips().size();
    exportSelected_->setText(count > 1 ? tr("&Export %1 Clips…").arg(count) : tr("&Export Clip…"));
    for (QAction* action : {exportSelected_, exportAll_})
        action->setEnabled(document_.isOpen() && !document_.exportJob().isRunning());
}

std::vector<std::string> ExportActions::selectedNames() const {
    std::vector<std::string> names;
    for (const std::size_t clip : clips_.selectedClips())
        names.push_back(document_.library()->source(clip).name);
    return names;
}

void ExportActions::askForFile(std::vector<std::string> clipNames) {
    const QFileInfo source(document_.currentSource().path);
    const QString name = clipNames.size() == 1 ? asFileName(toQString(clipNames.front())) : source.completeBaseName();
    const QString title = tr("Export with the %1 Codec").arg(toQString(codecInfo(document_.settings().codec).title));

    auto* dialog = new QFileDialog(owner_->window(), title, folder_.isEmpty() ? source.absolutePath() : folder_,
                                   tr("Posepress packs (*.ppk)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix("ppk");
    dialog->selectFile(name + ".ppk");
    // The names would be those of another project's clips.
    connect(&document_, &ClipDocument::opened, dialog, &QDialog::reject);
    connect(dialog, &QFileDialog::fileSelected, this, [this, clipNames = std::move(clipNames)](const QString& path) {
        folder_ = QFileInfo(path).absolutePath();
        document_.exportClips(clipNames, QFileInfo(path).filesystemAbsoluteFilePath());
    });
    dialog->open();
}

} // namespace posepress
