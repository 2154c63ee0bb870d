#pragma once

#include "app/document/job.h"
#include "app/document/project_export.h"

class QUndoStack;

namespace posepress {

/// The open project and the clip being looked at. Every change to the project is an undo command.
class ClipDocument : public QObject {
    Q_OBJECT

public:
    explicit ClipDocument(QObject* parent = nullptr);

    /// Replaces the project and forgets the undo history.
    void open(LoadedProject loaded);
    [[nodiscard]] bool isOpen() const { return state_.library != nullptr; }

    [[nodiscard]] const Project& project() const { return state_.project; }
    [[nodiscard]] const CompressionSettings& settings() const { return state_.project.settings; }
    [[nodiscard]] const std::shared_ptr<const Library>& library() const { return state_.library; }

    [[nodiscard]] std::size_t currentClip() const { return currentClip_; }
    void setCurrentClip(std::size_t clip);
    /// The clips that the project names for its pack, or else just the current one.
    [[nodiscard]] std::vector<std::size_t> chosenClips() const;
    /// The file that the current clip comes from.
    [[nodiscard]] const Source& currentSource() const;

    [[nodiscard]] QUndoStack& undoStack() { return *undoStack_; }
    /// `what` follows "Undo" in the menu.
    void changeSettings(const QString& what, const CompressionSettings& settings);
    void chooseCodec(Codec codec);
    void changeSampleRate(std::optional<double> fps);
    /// For the current source and all others of its format. It takes effect once they have been read again.
    void changeUnit(std::optional<double> metresPerUnit);
    /// The changes between these calls make one undo step.
    void beginDrag();
    void endDrag();

    /// All clips for no names.
    void exportClips(std::vector<std::string> clipNames, const std::filesystem::path& packFile);

    [[nodiscard]] bool isBusy() const { return reloadJob_.isRunning() || exportJob_.isRunning(); }
    [[nodiscard]] Job& reloadJob() { return reloadJob_; }
    [[nodiscard]] Job& exportJob() { return exportJob_; }

signals:
    /// Another project is open. changed() follows.
    void opened();
    /// The project or the current clip is different.
    void changed();
    void exported(const posepress::ExportReport& report);

private:
    class Change;

    void push(const QString& what, LoadedProject next);

    LoadedProject state_;
    std::size_t currentClip_ = 0;
    QUndoStack* undoStack_;
    int dragCount_ = 0;
    bool isDragging_ = false;
    Job reloadJob_;
    Job exportJob_;
};

} // namespace posepress
