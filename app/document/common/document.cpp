#include "app/document/common/document.h"

#include "codec/clip/library.h"

#include <QUndoStack>

namespace posepress {

class Document::Change : public QUndoCommand {
public:
    static constexpr int neverMerges = -1;

    Change(const QString& what, UndoStep step, int drag) : QUndoCommand(what), step_(std::move(step)), drag_(drag) {}

    void undo() override { step_.undo(); }
    void redo() override { step_.redo(); }

    [[nodiscard]] int id() const override { return drag_; }
    bool mergeWith(const QUndoCommand* next) override {
        step_.redo = static_cast<const Change*>(next)->step_.redo;
        setObsolete(step_.isVoid());
        return true;
    }

private:
    UndoStep step_;
    int drag_;
};

Document::Document(QObject* parent) : QObject(parent), undoStack_(new QUndoStack(this)) {
    connect(undoStack_, &QUndoStack::cleanChanged, this, &Document::saveStateChanged);
    connect(&watch_, &FileWatch::mayHaveChanged, this, &Document::checkFiles);
}

bool Document::isModified() const {
    return !undoStack_->isClean();
}

std::optional<SettingsHome> Document::home() const {
    if (!file_)
        return std::nullopt;
    const auto known = knownSettings_.find(canonicalPath(*file_));
    return SettingsHome{*file_, known == knownSettings_.end() ? "" : known->second};
}

void Document::adoptUnsaved(const Adopt& adopt, const std::optional<SettingsHome>& home) {
    adopt();
    knownSettings_.clear();
    file_.reset();
    if (home) {
        file_ = home->file;
        knownSettings_[canonicalPath(home->file)] = home->text;
    }
    undoStack_->resetClean();
    emit changed();
    emit saveStateChanged();
}

bool Document::isAsLeft(const Path& settingsFile) const {
    const auto known = knownSettings_.find(canonicalPath(settingsFile));
    try {
        return !isFile(settingsFile) ||
               (known != knownSettings_.end() && known->second == asText(readFile(settingsFile)));
    } catch (const Error&) {
        return false;
    }
}

void Document::saveAs(const Path& file) {
    const std::string text = settingsWriter()(file);
    OutputSet set;
    set.add(file, asBytes(text));
    writeFiles(set, pathsOf(watched_));
    file_ = file;
    noteSettingsWritten(file, text, true);
    emit saveStateChanged();
}

void Document::beginDrag() {
    ++dragCount_;
    isDragging_ = true;
}

void Document::endDrag() {
    isDragging_ = false;
}

void Document::announceOpened(std::optional<Path> file, const std::string& text) {
    knownSettings_.clear();
    if (file)
        knownSettings_[canonicalPath(*file)] = text;
    file_ = std::move(file);
    undoStack_->clear();
    emit opened();
    emit changed();
    emit saveStateChanged();
}

void Document::noteSettingsWritten(const Path& file, const std::string& text, bool equalsProject) {
    knownSettings_[canonicalPath(file)] = text;
    if (!file_ || !isSameFile(*file_, file))
        return;
    if (equalsProject)
        undoStack_->setClean();
    else
        undoStack_->resetClean();
}

void Document::watch(FileStamps stamps) {
    watched_ = std::move(stamps);
    watch_.setFiles(pathsOf(watched_));
    // One that was not watched before may have changed since it was read.
    if (restamped(watched_) != watched_)
        watch_.noteChange();
}

void Document::checkFiles() {
    const FileStamps before = std::exchange(watched_, restamped(watched_));
    if (before != watched_)
        reload(std::ranges::mismatch(before, watched_).in1->path);
}

void Document::startExport(const Destination& destination, std::function<Export(const Work&)> makeFiles,
                           std::function<bool()> equalsProject) {
    const auto task = [destination, makeFiles = std::move(makeFiles)](const Work& work) {
        const Export made = makeFiles(work);
        work.throwIfCancelled();
        writeFiles(made.files, pathsOf(made.inputs));
        std::pair written{ExportReport{destination, 0, made.maxErrorMm, made.warnings, made.profileCount},
                          std::string()};
        for (const OutputFile& file : made.files.files) {
            if (file.path == destination.settingsFile)
                written.second = asText(file.bytes);
            else
                written.first.bytes += file.bytes.size();
        }
        return written;
    };
    exportJob_.start(tr("Exporting %1").arg(QString::fromStdString(destination.output.filename().string())), task,
                     [this, equalsProject = std::move(equalsProject)](const auto& written) {
                         const auto& [report, settings] = written;
                         if (report.destination.settingsFile)
                             noteSettingsWritten(*report.destination.settingsFile, settings, equalsProject());
                         emit exported(report);
                     });
}

void Document::pushStep(const QString& what, UndoStep step) {
    undoStack_->push(new Change(what, std::move(step), isDragging_ ? dragCount_ : Change::neverMerges));
}

} // namespace posepress
