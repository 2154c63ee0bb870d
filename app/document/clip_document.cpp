#include "app/document/clip_document.h"

#include <QUndoStack>

namespace posepress {

/// Swaps whole states. They are small, as the library is shared, and undoing a change of unit need read no file.
class ClipDocument::Change : public QUndoCommand {
public:
    Change(const QString& what, ClipDocument& document, LoadedProject after)
        : QUndoCommand(what), document_(document), before_(document.state_), after_(std::move(after)),
          drag_(document.isDragging_ ? document.dragCount_ : neverMerges) {}

    void undo() override { apply(before_); }
    void redo() override { apply(after_); }

    [[nodiscard]] int id() const override { return drag_; }
    bool mergeWith(const QUndoCommand* next) override {
        after_ = static_cast<const Change*>(next)->after_;
        setObsolete(after_ == before_);
        return true;
    }

private:
    static constexpr int neverMerges = -1;

    void apply(const LoadedProject& state) {
        document_.state_ = state;
        // A source may have lost clips between two readings.
        document_.currentClip_ = std::min(document_.currentClip_, state.library->clipCount() - 1);
        emit document_.changed();
    }

    ClipDocument& document_;
    LoadedProject before_;
    LoadedProject after_;
    int drag_;
};

ClipDocument::ClipDocument(QObject* parent) : QObject(parent), undoStack_(new QUndoStack(this)) {}

void ClipDocument::open(LoadedProject loaded) {
    reloadJob_.abandon();
    undoStack_->clear();
    state_ = std::move(loaded);
    currentClip_ = 0;
    currentClip_ = chosenClips().front();
    emit opened();
    emit changed();
}

void ClipDocument::setCurrentClip(std::size_t clip) {
    if (clip == currentClip_ || clip >= library()->clipCount())
        return;
    currentClip_ = clip;
    emit changed();
}

std::vector<std::size_t> ClipDocument::chosenClips() const {
    const std::vector<std::string>& names = project().clips;
    std::vector<std::size_t> clips;
    for (std::size_t clip = 0; clip < library()->clipCount(); ++clip) {
        if (std::find(names.begin(), names.end(), library()->source(clip).name) != names.end())
            clips.push_back(clip);
    }
    return clips.empty() ? std::vector{currentClip_} : clips;
}

const Source& ClipDocument::currentSource() const {
    return project().sources[static_cast<std::size_t>(&library()->assetOf(currentClip_) - library()->assets().data())];
}

void ClipDocument::changeSettings(const QString& what, const CompressionSettings& settings) {
    LoadedProject next = state_;
    next.project.settings = settings;
    push(what, std::move(next));
}

void ClipDocument::chooseCodec(Codec codec) {
    CompressionSettings next = settings();
    next.codec = codec;
    changeSettings(tr("Codec"), next);
}

void ClipDocument::changeSampleRate(std::optional<double> fps) {
    LoadedProject next = state_;
    next.project.fps = fps;
    push(tr("Sample Rate"), std::move(next));
}

void ClipDocument::changeUnit(std::optional<double> metresPerUnit) {
    Project wanted = project();
    for (Source& source : wanted.sources) {
        if (source.path.extension() == currentSource().path.extension())
            source.metresPerUnit = metresPerUnit;
    }
    if (wanted == project()) {
        reloadJob_.abandon();
        return;
    }
    reloadJob_.start(
        tr("Changing the unit"), [wanted](const Work& work) { return loadProject(wanted, work); },
        [this](LoadedProject next) {
            // The user may have changed these in the meantime.
            next.project.settings = settings();
            next.project.fps = project().fps;
            push(tr("Unit"), std::move(next));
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
    exportJob_.start(
        tr("Exporting %1").arg(QString::fromStdString(packFile.filename().string())),
        [state = state_, names = std::move(clipNames), packFile](const Work& work) {
            return exportProject(state, names, packFile, work);
        },
        [this](const ExportReport& report) { emit exported(report); });
}

void ClipDocument::push(const QString& what, LoadedProject next) {
    if (isOpen() && next != state_)
        undoStack_->push(new Change(what, *this, std::move(next)));
}

} // namespace posepress
