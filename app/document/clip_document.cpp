#include "app/document/clip_document.h"

#include "app/document/project/project_edits.h"
#include "codec/io/files.h"
#include "codec/io/settings_file.h"

#include <QUndoStack>

#include <numeric>

namespace posepress {
namespace {

std::vector<std::size_t> namedClips(const Project& project, const Library& library) {
    std::vector<std::size_t> clips;
    for (std::size_t clip = 0; clip < library.clipCount(); ++clip) {
        if (std::ranges::count(project.clips, library.source(clip).name) > 0)
            clips.push_back(clip);
    }
    return clips;
}

} // namespace

/// Swaps whole states. They are small, as the library is shared, and undoing a change of sources need read no file.
class ClipDocument::Change : public QUndoCommand {
public:
    Change(const QString& what, ClipDocument& document, State after)
        : QUndoCommand(what), document_(document), before_(document.state_), after_(std::move(after)),
          drag_(document.isDragging_ ? document.dragCount_ : neverMerges) {}

    void undo() override { document_.setState(before_); }
    void redo() override { document_.setState(after_); }

    [[nodiscard]] int id() const override { return drag_; }
    bool mergeWith(const QUndoCommand* next) override {
        after_ = static_cast<const Change*>(next)->after_;
        setObsolete(after_ == before_);
        return true;
    }

private:
    static constexpr int neverMerges = -1;

    ClipDocument& document_;
    State before_;
    State after_;
    int drag_;
};

ClipDocument::ClipDocument(QObject* parent) : QObject(parent), undoStack_(new QUndoStack(this)) {
    connect(undoStack_, &QUndoStack::cleanChanged, this, &ClipDocument::saveStateChanged);
}

void ClipDocument::open(LoadedProject loaded) {
    reloadJob_.abandon();
    file_ = loaded.file;
    state_.project = loaded.project;
    state_.reading = addReading(std::move(loaded));
    scope_ = Scope::AllClips;
    currentClip_ = packClips().front();
    settings_ = settingsOf(currentClip_);
    undoStack_->clear();
    emit opened();
    emit changed();
    emit saveStateChanged();
}

bool ClipDocument::isModified() const {
    return !undoStack_->isClean();
}

void ClipDocument::saveAs(const std::filesystem::path& file) {
    for (const FileStamp& input : state_.reading->stamps)
        refuseToOverwrite(input.path, file);
    writeFile(file, asBytes(settingsFileText(project(), file)));
    file_ = file;
    undoStack_->setClean();
    emit saveStateChanged();
}

CompressionSettings ClipDocument::settingsOf(std::size_t clip) const {
    return settingsOfClip(project().settings, project().clipOverrides, library()->source(clip).name);
}

void ClipDocument::setCurrentClip(std::size_t clip) {
    if (clip == currentClip_ || clip >= library()->clipCount())
        return;
    currentClip_ = clip;
    announceChange();
}

std::vector<std::size_t> ClipDocument::chosenClips() const {
    const std::vector<std::size_t> clips = namedClips(project(), *library());
    return clips.empty() ? std::vector{currentClip_} : clips;
}

std::vector<std::size_t> ClipDocument::packClips() const {
    std::vector<std::size_t> clips = namedClips(project(), *library());
    if (clips.empty()) {
        clips.resize(library()->clipCount());
        std::iota(clips.begin(), clips.end(), 0);
    }
    return clips;
}

const Source& ClipDocument::currentSource() const {
    return project().sources[static_cast<std::size_t>(&library()->assetOf(currentClip_) - library()->assets().data())];
}

void ClipDocument::setScope(Scope scope) {
    if (std::exchange(scope_, scope) != scope && isOpen())
        emit changed();
}

const CompressionSettings& ClipDocument::scopedSettings() const {
    return scope_ == Scope::AllClips ? project().settings : settings_;
}

void ClipDocument::editProject(const QString& what, const std::function<void(Project&)>& edit) {
    if (!isOpen())
        return;
    State next = state_;
    edit(next.project);
    push(what, std::move(next));
}

void ClipDocument::editSettings(const QString& what, const std::function<void(CompressionSettings&)>& edit) {
    CompressionSettings wanted = scopedSettings();
    edit(wanted);
    if (scope_ == Scope::ThisClip) {
        editProject(what, [&](Project& project) { setClipSettings(project, currentClipName(), wanted); });
        return;
    }
    const CompressionSettings expected = withChanges(settings_, project().settings, wanted);
    editProject(what, [&](Project& project) { project.settings = wanted; });
    if (settings_ != expected)
        emit changeOverruled();
}

void ClipDocument::changeSettings(const QString& what, const CompressionSettings& settings) {
    editSettings(what, [&](CompressionSettings& scoped) { scoped = withChanges(scoped, settings_, settings); });
}

void ClipDocument::chooseCodec(Codec codec) {
    editSettings(tr("Codec"), [codec](CompressionSettings& settings) { settings.codec = codec; });
    if (settings_.codec != codec)
        emit changeOverruled();
}

void ClipDocument::changeSampleRate(std::optional<double> fps) {
    editProject(tr("Sample Rate"), [fps](Project& project) { project.fps = fps; });
}

void ClipDocument::useSharedSettings(std::span<const std::size_t> clips) {
    editProject(tr("Use Shared Settings"), [&](Project& project) {
        for (const std::size_t clip : clips)
            project.clipOverrides.erase(library()->source(clip).name);
    });
}

void ClipDocument::beginDrag() {
    ++dragCount_;
    isDragging_ = true;
}

void ClipDocument::endDrag() {
    isDragging_ = false;
}

void ClipDocument::exportClips(std::vector<std::string> clipNames, const std::filesystem::path& packFile) {
    LoadedProject loaded{project(), library()};
    loaded.project.clips = std::move(clipNames);
    exportJob_.start(
        tr("Exporting %1").arg(QString::fromStdString(packFile.filename().string())),
        [loaded, packFile](const Work& work) { return exportProject(loaded, packFile, work); },
        [this, written = loaded.project](const ExportReport& report) {
            // The settings beside the pack may have replaced the project's own file.
            if (file_ && isSameFile(*file_, report.settingsFile)) {
                if (written == project())
                    undoStack_->setClean();
                else
                    undoStack_->resetClean();
            }
            emit exported(report);
        });
}

void ClipDocument::exportFile(ProjectWriter write, const std::filesystem::path& file) {
    exportJob_.start(
        tr("Exporting %1").arg(QString::fromStdString(file.filename().string())),
        [write, file, project = project(), library = library()](const Work& work) {
            write(project, *library, file, work);
            return file;
        },
        [this](const std::filesystem::path& written) { emit fileExported(written); });
}

void ClipDocument::push(const QString& what, State next) {
    if (next != state_)
        undoStack_->push(new Change(what, *this, std::move(next)));
}

void ClipDocument::setState(const State& state) {
    const std::shared_ptr<const Library> before = library();
    state_ = state;
    followCurrentClip(*before);
    announceChange();
}

void ClipDocument::followCurrentClip(const Library& before) {
    if (&before != library().get())
        currentClip_ = findSameClip(before, currentClip_, *library()).value_or(0);
}

void ClipDocument::announceChange() {
    settings_ = settingsOf(currentClip_);
    emit changed();
}

} // namespace posepress
