#pragma once

#include "app/studio/common/dialogs.h"

#include <QWidget>

#include <memory>

class QLabel;
class QTreeWidget;

namespace posepress {

class ClipDocument;
class Library;

/// The files that a project is made of: its sources, and the one that lends its mesh.
class SourcesPanel : public QWidget {
    Q_OBJECT

public:
    explicit SourcesPanel(ClipDocument& document, QWidget* parent = nullptr);

    /// Those that make sense without the panel in sight.
    [[nodiscard]] QList<QAction*> fileActions() const { return {addFiles_, addFolder_, borrowMesh_}; }

private:
    void makeActions();
    void askForFiles(const QString& title, OpenChoice choice, std::function<void(const QStringList&)> chosen);
    [[nodiscard]] std::vector<std::filesystem::path> selectedSources() const;
    [[nodiscard]] QString meshText() const;
    void showSources();
    void updateActions();

    ClipDocument& document_;
    QTreeWidget* list_;
    QLabel* mesh_;
    QAction* addFiles_ = nullptr;
    QAction* addFolder_ = nullptr;
    QAction* remove_ = nullptr;
    QAction* borrowMesh_ = nullptr;
    QAction* returnMesh_ = nullptr;
    std::weak_ptr<const Library> listed_;
    std::vector<std::filesystem::path> listedFiles_;
};

} // namespace posepress
