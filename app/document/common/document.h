#pragma once

#include "app/document/common/file_watch.h"
#include "app/document/common/job.h"
#include "codec/pipeline/common/pipeline.h"

#include <QObject>

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

class QUndoStack;

namespace posepress {

struct ExportReport {
    Destination destination;
    /// Of all files but the settings.
    std::size_t bytes = 0;
    /// Only clips have one.
    std::optional<double> maxErrorMm = std::nullopt;
    /// Those that only came up in the export.
    std::vector<std::string> warnings = {};
    /// Of those whose files were written too.
    std::size_t profileCount = 0;
};

/// The settings file that a project belongs to.
struct SettingsHome {
    Path file;
    /// As the project last read or wrote it, to tell whether someone else has since.
    std::string text;
};

/// What every open project has, whatever it compresses: an undo history, a settings file to be saved in, and jobs that
/// follow it and its files in the background. AssetDocument has the part that depends on the pipeline.
class Document : public QObject {
    Q_OBJECT

public:
    /// Makes what was read the open project.
    using Adopt = std::function<void()>;
    /// Gives the text of a settings file that is to be saved there. Any thread may call it.
    using SettingsWriter = std::function<std::string(const Path& file)>;

    /// Reads sources, or one settings file, in openJob(). If that fails, what is open stays open.
    virtual void read(const QString& description, Paths paths, std::function<void(const Adopt&)> ready) = 0;
    /// Starts buildJob(), unless the result is current.
    virtual void build() = 0;
    /// Writes the project as it is now, in exportJob(). It need not wait for the result.
    virtual void exportTo(const Destination& destination) = 0;

    /// These are false while building, and after a build has failed or been cancelled.
    [[nodiscard]] virtual bool isSourceCurrent() const = 0;
    [[nodiscard]] virtual bool isResultCurrent() const = 0;
    [[nodiscard]] virtual bool isBusy() const {
        return openJob_.isRunning() || buildJob_.isRunning() || exportJob_.isRunning();
    }
    [[nodiscard]] Job& openJob() { return openJob_; }
    [[nodiscard]] Job& buildJob() { return buildJob_; }
    [[nodiscard]] Job& exportJob() { return exportJob_; }
    /// Tasks share it, and may outlive the document.
    [[nodiscard]] const std::shared_ptr<ResultCache>& cache() const { return cache_; }

    [[nodiscard]] virtual bool isOpen() const = 0;
    /// The files or folders that the project names. An open project has at least one.
    [[nodiscard]] virtual std::vector<std::filesystem::path> sourcePaths() const = 0;

    /// False for one that only shows files. It has nothing to save or undo.
    [[nodiscard]] virtual bool hasSettings() const { return true; }
    /// For the project as it is now.
    [[nodiscard]] virtual SettingsWriter settingsWriter() const = 0;
    /// The settings file that the project was opened from or saved as.
    [[nodiscard]] const std::optional<std::filesystem::path>& file() const { return file_; }
    [[nodiscard]] std::optional<SettingsHome> home() const;
    [[nodiscard]] bool isModified() const;
    /// Adopts what was read from a copy of a project's settings, as unsaved changes to the project itself.
    void adoptUnsaved(const Adopt& adopt, const std::optional<SettingsHome>& home);
    /// Whether writing settings there loses nobody's work: it is missing, or as this document last read or wrote it.
    [[nodiscard]] bool isAsLeft(const Path& settingsFile) const;
    /// Throws Error, naming the file and the cause; also for a file that the project reads.
    void saveAs(const std::filesystem::path& file);

    [[nodiscard]] QUndoStack& undoStack() { return *undoStack_; }
    /// The changes between these calls make one undo step.
    void beginDrag();
    void endDrag();

signals:
    /// Another project is open. changed() follows.
    void opened();
    /// The project is different, or what of it is looked at.
    void changed();
    /// file() or isModified() is different.
    void saveStateChanged();
    /// The sources have been read, for the first time or again. The result may still be that of the sources before.
    void sourceChanged();
    /// They were read again because this file had changed.
    void reloaded(const std::filesystem::path& changedFile);
    void resultChanged();
    void exported(const posepress::ExportReport& report);

protected:
    explicit Document(QObject* parent);

    /// A watched file has changed.
    virtual void reload(const Path& changedFile) = 0;

    /// Call it once another project is in place, with the text of its file. It forgets the undo history.
    void announceOpened(std::optional<Path> file, const std::string& text);
    /// Settings have been written, and may have replaced the project's own file.
    void noteSettingsWritten(const Path& file, const std::string& text, bool equalsProject);
    /// The files that the sources were read from, and those that a later reading failed on.
    void watch(FileStamps stamps);

    struct Export {
        OutputSet files;
        FileStamps inputs;
        std::optional<double> maxErrorMm = std::nullopt;
        std::vector<std::string> warnings = {};
        std::size_t profileCount = 0;
    };
    /// Runs `makeFiles` and writes what it gives, in exportJob().
    void startExport(const Destination& destination, std::function<Export(const Work&)> makeFiles,
                     std::function<bool()> equalsProject);

    /// An undo step that swaps whole states. It is applied at once. `what` follows "Undo" in the menu.
    template <typename State>
    void pushChange(const QString& what, const State& present, State next,
                    const std::function<void(const State&)>& apply) {
        if (next == present)
            return;
        pushStep(what,
                 {[apply, before = present] { apply(before); }, [apply, after = std::move(next)] { apply(after); },
                  [&present, before = present] { return present == before; }});
    }

private:
    struct UndoStep {
        std::function<void()> undo;
        std::function<void()> redo;
        /// Whether the document is now as it was before the step.
        std::function<bool()> isVoid;
    };
    class Change;

    void pushStep(const QString& what, UndoStep step);
    void checkFiles();

    std::optional<std::filesystem::path> file_;
    QUndoStack* undoStack_;
    int dragCount_ = 0;
    bool isDragging_ = false;
    /// By canonical path.
    std::map<std::string, std::string> knownSettings_;
    FileStamps watched_;
    FileWatch watch_;
    std::shared_ptr<ResultCache> cache_ = std::make_shared<ResultCache>();
    Job openJob_;
    Job buildJob_;
    Job exportJob_;
};

} // namespace posepress
