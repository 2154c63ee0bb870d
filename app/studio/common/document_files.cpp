#include "app/studio/common/document_files.h"

#include "app/document/common/document.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/dialogs.h"
#include "app/studio/common/qt_strings.h"
#include "codec/io/file_stamps.h"
#include "codec/io/files.h"

#include <QFileInfo>
#include <QMessageBox>
#include <QPushButton>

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
    connect(&document, &Document::opened, this, [this] { exportFolder_.clear(); });
    enableActions();
}

QString DocumentFiles::projectName() const {
    return document_.file() ? fileNameOf(*document_.file()) : nameOfFiles(document_.sourcePaths());
}

std::filesystem::path DocumentFiles::homePath() const {
    return document_.file() ? *document_.file() : withName(document_.sourcePaths().front());
}

QList<QAction*> DocumentFiles::saveActions() const {
    return document_.hasSettings() ? QList{save_, saveAs_} : QList<QAction*>();
}

QString DocumentFiles::exportName() const {
    const QFileInfo home(homePath());
    QString name = home.isDir() ? home.fileName() : home.completeBaseName();
    for (const QLatin1String ending : {QLatin1String(".posepress"), QLatin1String("_ske")})
        name.chop(name.endsWith(ending) ? ending.size() : 0);
    return name;
}

void DocumentFiles::askWhereToExport(const QString& title, const QString& fileName, const QString& filter,
                                     const std::function<void(const Path&)>& chosen) {
    const QString folder = exportFolder_.isEmpty() ? QFileInfo(homePath()).absolutePath() : exportFolder_;
    const QDialog* dialog = askToSave(owner_, {title, folder + '/' + fileName, {filter}}, QFileInfo(fileName).suffix(),
                                      [this, chosen](const Path& file) {
                                          exportFolder_ = QFileInfo(file).absolutePath();
                                          chosen(file);
                                      });
    // The choice would be made for another project.
    connect(&document_, &Document::opened, dialog, &QDialog::reject);
}

void DocumentFiles::confirmSettings(const Path& file, bool areOfWholeProject, const std::function<void()>& proceed) {
    const bool isOwn = document_.file() && isSameFile(*document_.file(), file);
    if (isOwn && !document_.isAsLeft(file))
        askAboutOutsideChange(proceed);
    else if (isOwn ? areOfWholeProject : document_.isAsLeft(file))
        proceed();
    else
        askToConfirm(
            owner_, tr("Replace Settings"),
            tr("This export's settings go into %1, which holds other settings. Replace it?").arg(fileNameOf(file)),
            proceed);
}

void DocumentFiles::askAboutOutsideChange(const std::function<void()>& overwrite) {
    const Path file = document_.file().value();
    QMessageBox* box =
        makeQuestion(owner_, tr("Changed Elsewhere"),
                     tr("%1 has been changed by another program since it was opened.").arg(fileNameOf(file)));
    box->setInformativeText(tr("Overwrite loses those changes. Reload loses the ones made here."));
    box->addButton(QMessageBox::Save)->setText(tr("&Overwrite"));
    box->addButton(QMessageBox::Discard)->setText(tr("&Reload"));
    box->setDefaultButton(box->addButton(QMessageBox::Cancel));
    connect(box, &QDialog::finished, this, [this, file, overwrite](int answer) {
        if (answer == QMessageBox::Save)
            overwrite();
        else if (answer == QMessageBox::Discard)
            emit reloadRequested(toQString(file.string()));
    });
    box->open();
}

bool DocumentFiles::wouldLoseWork() const {
    return document_.isModified() || document_.exportJob().isRunning();
}

void DocumentFiles::settleBeforeClosing(const std::function<void()>& proceed) {
    if (!document_.exportJob().isRunning())
        return settleChanges(proceed);
    emit asking();
    QMessageBox* box =
        makeQuestion(owner_, tr("Export Under Way"),
                     tr("%1 is still being exported, and will close when that is done.").arg(projectName()));
    box->addButton(QMessageBox::Abort)->setText(tr("&Stop the Export and Close"));
    QPushButton* stay = box->addButton(QMessageBox::Cancel);
    stay->setText(tr("&Keep Open"));
    box->setDefaultButton(stay);
    // A failure keeps the window open, to be read.
    connect(&document_, &Document::exported, box, [box] { box->done(QMessageBox::Ok); });
    connect(&document_.exportJob(), &Job::failed, box, [box] { box->done(QMessageBox::Cancel); });
    connect(box, &QDialog::finished, this, [this, proceed](int answer) {
        if (answer == QMessageBox::Abort)
            document_.exportJob().cancel();
        if (answer == QMessageBox::Abort || answer == QMessageBox::Ok)
            settleChanges(proceed);
    });
    box->open();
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
        confirmSettings(*file, true, [this, file, then] { write(*file, then); });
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
    for (QAction* action : {save_, saveAs_})
        action->setEnabled(document_.isOpen() && document_.hasSettings());
}

} // namespace posepress
