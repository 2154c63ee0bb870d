#include "app/studio/project/project_files.h"

#include "app/document/clip_document.h"
#include "app/document/project/project_edits.h"
#include "app/studio/commands.h"
#include "app/studio/project/dialogs.h"
#include "app/studio/qt_strings.h"
#include "codec/core/error.h"
#include "codec/io/pack_export.h"

#include <QMessageBox>

namespace posepress {
namespace {

QString nameOfFiles(const std::filesystem::path& first, std::size_t count) {
    const QString name = fileNameOf(first.has_filename() ? first : first.parent_path());
    return count == 1 ? name : ProjectFiles::tr("%1 and %2 more").arg(name, QString::number(count - 1));
}

} // namespace

ProjectFiles::ProjectFiles(ClipDocument& document, QWidget* window)
    : QObject(window), document_(document), window_(window),
      save_(makeAction({"save", tr("&Save Project"), {Qt::CTRL | Qt::Key_S}}, this, [this] { save({}); })),
      saveAs_(makeAction({"saveAs", tr("Save Project &As…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_S}}, this,
                         [this] { saveAs({}); })) {
    connect(&document, &ClipDocument::changed, this, &ProjectFiles::showState);
    connect(&document, &ClipDocument::saveStateChanged, this, &ProjectFiles::showState);
    showState();
}

void ProjectFiles::open(const QStringList& paths) {
    if (paths.isEmpty())
        return;
    const std::vector<std::filesystem::path> files = absolutePaths(paths);
    // The settings carry over, so that they can be tried on one file after another.
    const CompressionSettings settings = withoutBoneSettings(document_.project().settings);
    openJob_.start(
        tr("Opening %1").arg(nameOfFiles(files.front(), files.size())),
        [files, settings](const Work& work) { return openFiles(files, settings, work); },
        [this, paths](const OpenedFiles& result) {
            if (const auto* mesh = std::get_if<LoneMesh>(&result)) {
                borrow(*mesh);
                return;
            }
            replaceProject(paths, std::get<LoadedProject>(result));
        });
}

void ProjectFiles::settleChanges(const std::function<void()>& proceed) {
    if (!document_.isModified()) {
        proceed();
        return;
    }
    const QString question =
        document_.file() ? tr("Save the changes to %1?") : tr("Save the settings for %1 as a project?");
    QMessageBox* box = makeQuestion(window_, tr("Unsaved Changes"), question.arg(projectName()));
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

void ProjectFiles::replaceProject(const QStringList& paths, const LoadedProject& loaded) {
    // Asked only now, since a file that cannot be read costs no changes.
    const FileStamps before = loaded.file ? FileStamps{stampOf(*loaded.file)} : FileStamps();
    settleChanges([this, paths, loaded, before] {
        // The answer may have been to save over the very file that is being opened.
        if (restamped(before) != before) {
            open(paths);
            return;
        }
        document_.open(loaded);
        emit opened(paths);
    });
}

void ProjectFiles::borrow(const LoneMesh& mesh) {
    const auto lacksMesh = [](const Asset& asset) { return asset.mesh.vertices.empty(); };
    if (document_.isOpen() && std::ranges::any_of(document_.library()->assets(), lacksMesh)) {
        document_.changeMeshSource(mesh.file);
        return;
    }
    emit failed(tr("%1 has a mesh but no animation. Open it together with, or after, animations that have no mesh.")
                    .arg(fileNameOf(mesh.file)));
}

void ProjectFiles::save(const std::function<void()>& then) {
    if (const std::optional<std::filesystem::path> file = document_.file())
        write(*file, then);
    else
        saveAs(then);
}

void ProjectFiles::saveAs(const std::function<void()>& then) {
    const auto suggested = document_.file().value_or(settingsPathFor(document_.project().sources.front().path));
    askToSave(window_, {tr("Save Project"), toQString(suggested.string()), {tr("Posepress settings (*.json)")}},
              "posepress.json", [this, then](const std::filesystem::path& file) { write(file, then); });
}

void ProjectFiles::write(const std::filesystem::path& file, const std::function<void()>& then) {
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

QString ProjectFiles::projectName() const {
    const std::vector<Source>& sources = document_.project().sources;
    return document_.file() ? fileNameOf(*document_.file()) : nameOfFiles(sources.front().path, sources.size());
}

void ProjectFiles::showState() {
    for (QAction* action : saveActions())
        action->setEnabled(document_.isOpen());
    if (!document_.isOpen())
        return;
    window_->setWindowTitle(projectName().replace("[*]", "[*][*]") + "[*]");
    window_->setWindowModified(document_.isModified());
}

} // namespace posepress
