#pragma once

#include "widgets/clip_list.h"

#include <QWidget>

#include <memory>

namespace posepress {

class ClipDocument;
class Library;
class ProjectSurvey;

/// The project's clips with their figures, above a footer.
class ClipsPanel : public QWidget {
    Q_OBJECT

public:
    ClipsPanel(ClipDocument& document, const ProjectSurvey& survey, QWidget* footer, QWidget* parent = nullptr);

    [[nodiscard]] ClipList& list() const { return *list_; }
    /// For the selected clips.
    [[nodiscard]] QAction* useSharedAction() const { return useShared_; }

    [[nodiscard]] QSize sizeHint() const override;

private:
    void showClips();
    void showStatuses();
    void updateAction();

    ClipDocument& document_;
    const ProjectSurvey& survey_;
    ClipList* list_;
    QAction* useShared_;
    std::weak_ptr<const Library> listed_;
    std::vector<ClipEntry> entries_;
};

} // namespace posepress
