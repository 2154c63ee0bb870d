#include "app/studio/common/document_files.h"

#include "app/document/common/document.h"
#include "app/document/clips/file_stamps.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/dialogs.h"
#include "app/studio/common/qt_strings.h"
#include "codec/io/files.h"

#include <QMessageBox>

namespace posepress {
namespace {

/// A folder's path may end in a slash.
std::filesystem::path withName(const std::filesystem::path& path) {
    return path.has_filename() ? path : path.parent_path();
}

} // namespace

QString nameOfFiles(std::span<const std::filesystem::path> files) {
    const QString name = fileNameOf(withName(files.front()));
    return files.size() == 1 ? name : DocumentFiles::tr("%1 and %2 more").arg(name, QString::number(files.size() - 1));
}

DocumentFiles::DocumentFiles(Document& document, QWidget* owner)
    : QObject(owner), document_(document), owner_(owner),
      save_(makeAction({"save", tr("&Save Project"), {Qt::CTRL | Qt::Key_S}}, this, [this] { save({}); })),
      saveAs_(makeAction({"saveAs", tr("Save Project &As…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_S}}, this,
                         [this] { saveAs({}); })) {
    connect(&document, &Document::opened, this, &DocumentFiles::enableActions);
    enableActions();
}

QString DocumentFiles::projectName() const {
    return document_.file() ? fileNameOf(*document_.file()) : nameOfFiles(document_.sourcePaths());
}

std::filesystem::path DocumentFiles::homePath() const {
    return document_.file() ? *document_.file() : withName(document_.sourcePaths().front());
}

void DocumentFiles::settleChanges(const std::function<void()>& proceed) {
    if (!document_.isModified()) {
        proceed();
        return;
    }
    emit asking();
    const QString question =
        document_.file() ? tr("Save the changes to %1?") : tr("Save the settings for %1 as a project?");
    QMessageBox* box = makeQuestion(owner_, tr("Unsaved Changes"), question.arg(projectName()));
    box->setStandardButtons(QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    box->setDefaultButton(QMessageBox::Save);
    connect(box, &QDialog::finished, this, [this, proceed](int answer) {
        if (answer == QMessageBox::Save)
            save(proceed);
        else if (answer == QMessageBox::Discard)
            proceed();
    });
    box->open();
}

void DocumentFiles::settleBeforeOpening(const std::filesystem::path& file, const std::function<void()>& proceed,
                                        const std::function<void()>& readAgain) {
    settleChanges([=, before = stampOf(file)] { (stampOf(file) == before ? proceed : readAgain)(); });
}

void DocumentFiles::save(const std::function<void()>& then) {
    if (const std::optional<std::filesystem::path> file = document_.file())
        write(*file, then);
    else
        saveAs(then);
}

void DocumentFiles::saveAs(const std::function<void()>& then) {
    const auto suggested = document_.file().value_or(settingsPathFor(homePath()));
    askToSave(owner_, {tr("Save Project"), toQString(suggested.string()), {tr("Posepress settings (*.json)")}},
              "posepress.json", [this, then](const std::filesystem::path& file) { write(file, then); });
}

void DocumentFiles::write(const std::filesystem::path& file, const std::function<void()>& then) {
    try {
        document_.saveAs(file);
    } catch (const Error& error) {
        emit failed(toQString(error.what()));
        return;
    }
    emit saved(toQString(file.string()));
    if (then)
        then();
}

void DocumentFiles::enableActions() {
    for (QAction* action : saveActions())
        action->setEnabled(document_.isOpen());
}

} // namespace posepress
