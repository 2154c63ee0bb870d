#pragma once

#include <QObject>

#include <filesystem>
#include <functional>
#include <span>

class QAction;
class QWidget;

namespace posepress {

class Document;

/// "walk.bvh", or "walk.bvh and 2 more". There is at least one.
[[nodiscard]] QString nameOfFiles(std::span<const std::filesystem::path> files);

/// Saves a document, and asks before any work is lost: its changes, an export under way, or a file that someone else
/// has written.
class DocumentFiles : public QObject {
    Q_OBJECT

public:
    /// Dialogs are put over `owner`.
    DocumentFiles(Document& document, QWidget* owner);

    [[nodiscard]] Document& document() const { return document_; }
    /// Of the open project's settings file, or else its sources.
    [[nodiscard]] QString projectName() const;
    /// The open project's settings file, or else its first source. Exports are named after it and offered beside it.
    [[nodiscard]] std::filesystem::path homePath() const;
    /// None for a document without settings.
    [[nodiscard]] QList<QAction*> saveActions() const;

    /// The name that exports are offered under, without an extension.
    [[nodiscard]] QString exportName() const;
    /// Offers `fileName` in the folder of the last export, or else beside the project.
    void askWhereToExport(const QString& title, const QString& fileName, const QString& filter,
                          const std::function<void(const std::filesystem::path&)>& chosen);
    /// Calls `proceed` at once if writing settings there loses nothing, and otherwise if the user agrees.
    void confirmSettings(const std::filesystem::path& file, bool areOfWholeProject,
                         const std::function<void()>& proceed);

    [[nodiscard]] bool wouldLoseWork() const;
    /// Settles an export under way, and then the changes.
    void settleBeforeClosing(const std::function<void()>& proceed);
    /// Calls `proceed` once the changes are saved or given up, and at once if there are none.
    void settleChanges(const std::function<void()>& proceed);
    /// The same, for a file that has just been read. If the changes are saved over it, `readAgain` is called instead.
    void settleBeforeOpening(const std::filesystem::path& file, const std::function<void()>& proceed,
                             const std::function<void()>& readAgain);

signals:
    /// A question is about to be asked, which makes most sense with the document in view.
    void asking();
    /// The user wants the project as its file has it now, in place of what is open.
    void reloadRequested(const QString& path);
    void saved(const QString& path);
    void failed(const QString& message);

private:
    /// `then` is called only if the project has been written.
    void save(const std::function<void()>& then);
    void saveAs(const std::function<void()>& then);
    void write(const std::filesystem::path& file, const std::function<void()>& then);
    void askAboutOutsideChange(const std::function<void()>& overwrite);
    void enableActions();

    Document& document_;
    QWidget* owner_;
    QAction* save_;
    QAction* saveAs_;
    QString exportFolder_;
};

} // namespace posepress
