#pragma once

#include "app/document/job.h"
#include "app/document/loaded_project.h"

class QAction;
class QWidget;

namespace posepress {

class ClipDocument;

/// Opens and saves a window's document, keeps the window's title, and asks before changes are lost.
class ProjectFiles : public QObject {
    Q_OBJECT

public:
    ProjectFiles(ClipDocument& document, QWidget* window);

    /// Reads the files in the background, as one project. If that fails, what is open stays open.
    void open(const QStringList& paths);
    /// Calls `proceed` once the changes are saved or given up, and at once if there are none.
    void settleChanges(const std::function<void()>& proceed);

    [[nodiscard]] QList<QAction*> saveActions() const { return {save_, saveAs_}; }
    [[nodiscard]] Job& openJob() { return openJob_; }

signals:
    void opened(const QStringList& paths);
    void saved(const QString& path);
    void failed(const QString& message);

private:
    void replaceProject(const QStringList& paths, const LoadedProject& loaded);
    void borrow(const LoneMesh& mesh);
    /// `then` is called only if the project has been written.
    void save(const std::function<void()>& then);
    void saveAs(const std::function<void()>& then);
    void write(const std::filesystem::path& file, const std::function<void()>& then);
    [[nodiscard]] QString projectName() const;
    void showState();

    ClipDocument& document_;
    QWidget* window_;
    QAction* save_;
    QAction* saveAs_;
    Job openJob_;
};

} // namespace posepress
