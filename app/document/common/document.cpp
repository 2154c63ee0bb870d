#include "app/document/common/document.h"

#include "codec/io/files.h"

#include <QUndoStack>

namespace posepress {

class Document::Change : public QUndoCommand {
public:
    static constexpr int neverMerges = -1;

    Change(const QString& what, Step step, int drag) : QUndoCommand(what), step_(std::move(step)), drag_(drag) {}

    void undo() override { step_.undo(); }
    void redo() override { step_.redo(); }

    [[nodiscard]] int id() const override { return drag_; }
    bool mergeWith(const QUndoCommand* next) override {
        step_.redo = static_cast<const Change*>(next)->step_.redo;
        setObsolete(step_.isVoid());
        return true;
    }

private:
    Step step_;
    int drag_;
};

Document::Document(QObject* parent) : QObject(parent), undoStack_(new QUndoStack(this)) {
    connect(undoStack_, &QUndoStack::cleanChanged, this, &Document::saveStateChanged);
}

bool Document::isModified() const {
    return !undoStack_->isClean();
}

void Document::saveAs(const std::filesystem::path& file) {
    for (const std::filesystem::path& input : filesRead())
        refuseToOverwrite(input, file);
    writeFile(file, asBytes(settingsText(file)));
    file_ = file;
    undoStack_->setClean();
    emit saveStateChanged();
}

void Document::beginDrag() {
    ++dragCount_;
    isDragging_ = true;
}

void Document::endDrag() {
    isDragging_ = false;
}

void Document::announceOpened(std::optional<std::filesystem::path> file) {
    file_ = std::move(file);
    undoStack_->clear();
    emit opened();
    emit changed();
    emit saveStateChanged();
}

void Document::noteSettingsWritten(const std::filesystem::path& file, bool equalsProject) {
    if (!file_ || !isSameFile(*file_, file))
        return;
    if (equalsProject)
        undoStack_->setClean();
    else
        undoStack_->resetClean();
}

void Document::pushStep(const QString& what, Step step) {
    undoStack_->push(new Change(what, std::move(step), isDragging_ ? dragCount_ : Change::neverMerges));
}

} // namespace posepress
