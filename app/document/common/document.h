#pragma once

#include <QObject>

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

class QUndoStack;

namespace posepress {

/// What every open project has, whatever it compresses: an undo history, and a settings file to be saved in.
class Document : public QObject {
    Q_OBJECT

public:
    [[nodiscard]] virtual bool isOpen() const = 0;
    /// The files or folders that the project names. An open project has at least one.
    [[nodiscard]] virtual std::vector<std::filesystem::path> sourcePaths() const = 0;

    /// The settings file that the project was opened from or saved as.
    [[nodiscard]] const std::optional<std::filesystem::path>& file() const { return file_; }
    [[nodiscard]] bool isModified() const;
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

protected:
    explicit Document(QObject* parent);

    [[nodiscard]] virtual std::vector<std::filesystem::path> filesRead() const = 0;
    [[nodiscard]] virtual std::string settingsText(const std::filesystem::path& file) const = 0;

    /// Call it once another project is in place. It forgets the undo history.
    void announceOpened(std::optional<std::filesystem::path> file);
    /// An export has written settings, which may have replaced the project's own file.
    void noteSettingsWritten(const std::filesystem::path& file, bool equalsProject);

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
    struct Step {
        std::function<void()> undo;
        std::function<void()> redo;
        /// Whether the document is now as it was before the step.
        std::function<bool()> isVoid;
    };
    class Change;

    void pushStep(const QString& what, Step step);

    std::optional<std::filesystem::path> file_;
    QUndoStack* undoStack_;
    int dragCount_ = 0;
    bool isDragging_ = false;
};

} // namespace posepress
