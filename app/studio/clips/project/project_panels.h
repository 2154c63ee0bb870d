#pragma once

#include <posepress/clip.h>

#include <QObject>

#include <optional>
#include <vector>

class QAction;
class QWidget;

namespace posepress {

class AssetWorkspace;
class BonesPanel;
class BudgetBar;
class BudgetFitter;
class ClipDocument;
class ClipsPanel;
class Comparison;
class DocumentNotices;

class ProblemsPanel;
class ProjectSurvey;
class SettingsPanel;
class SkeletonPanel;
class SourcesPanel;

struct HeatScale;

/// The panels and commands that edit and ship a project. A workspace docks them around its viewport.
class ProjectPanels : public QObject {
    Q_OBJECT

public:
    /// The panels of one place are tabs, with the first in front. Its size hint gives their width.
    enum class Place : std::uint8_t { UpperLeft, LowerLeft, Right };

    struct Panel {
        /// Never translated. It names the dock in a saved layout.
        const char* id;
        QString title;
        QWidget* content;
    };

    ProjectPanels(ClipDocument& document, const Comparison& comparison, AssetWorkspace& workspace);

    /// The workspace takes these widgets over.
    [[nodiscard]] std::vector<Panel> panels(Place place) const;
    [[nodiscard]] QWidget* notices() const;

    [[nodiscard]] const ProjectSurvey& survey() const { return *survey_; }
    [[nodiscard]] BudgetFitter& fitter() const { return *fitter_; }

    [[nodiscard]] QList<QAction*> sourceActions() const;
    [[nodiscard]] const QList<QAction*>& exportActions() const { return exportActions_; }
    [[nodiscard]] const QList<QAction*>& editActions() const { return editActions_; }

    /// Call it when the comparison has another clip.
    void showClip();
    void setSelectedRow(std::optional<std::size_t> row);
    void setHeatScale(const HeatScale& scale);

signals:
    void rowPicked(std::optional<std::size_t> row);
    /// A place in the clip that is shown.
    void visitRequested(std::size_t row, posepress::runtime::Playhead playhead);

private:
    struct Visit {
        std::size_t clip = 0;
        std::size_t row = 0;
        runtime::Playhead playhead;
    };

    void makeEditActions();
    void visitIfShown();

    ClipDocument& document_;
    const Comparison& comparison_;
    ProjectSurvey* survey_;
    BudgetFitter* fitter_;

    /// It waits for its clip to be sampled.
    std::optional<Visit> pendingVisit_;

    BudgetBar* budget_;
    ClipsPanel* clips_;
    SkeletonPanel* skeleton_;
    SettingsPanel* settings_;
    QWidget* settingsFrame_;
    BonesPanel* bones_;
    QWidget* bonesFrame_;
    ProblemsPanel* problems_;
    SourcesPanel* sources_;

    DocumentNotices* notices_;
    QList<QAction*> exportActions_;
    QList<QAction*> editActions_;
};

} // namespace posepress
