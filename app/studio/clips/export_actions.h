#pragma once

#include "app/document/clips/project_export.h"

#include <QObject>

class QAction;
class QFileInfo;
class QWidget;

namespace posepress {

class ClipDocument;
class ClipList;

/// The export commands, and the dialogs that ask where their files go.
class ExportActions : public QObject {
    Q_OBJECT

public:
    ExportActions(ClipDocument& document, const ClipList& clips, QWidget* owner);

    [[nodiscard]] const QList<QAction*>& actions() const { return actions_; }

private:
    struct FileKind {
        QString title;
        /// Keeps the suggested name apart from those of the sources.
        QString nameEnding;
        QString suffix;
        QString filter;
    };

    void addExport(const char* id, const QString& text, const FileKind& kind, ProjectWriter write);
    void updateActions();
    [[nodiscard]] std::vector<std::string> selectedNames() const;
    /// The project's settings file, or else its first source.
    [[nodiscard]] QFileInfo homeFile() const;
    [[nodiscard]] QString projectName() const;
    void askForFile(const FileKind& kind, const QString& name,
                    const std::function<void(const std::filesystem::path&)>& chosen);
    /// All clips for no names.
    void askForPack(const std::vector<std::string>& clipNames);
    void exportPackTo(const std::vector<std::string>& clipNames, const std::filesystem::path& packFile);

    ClipDocument& document_;
    const ClipList& clips_;
    QWidget* owner_;
    QAction* exportSelected_;
    QList<QAction*> actions_;
    /// Where the open project was last exported to.
    QString folder_;
};

} // namespace posepress
