#pragma once

#include "app/document/clips/clip_document.h"
#include "app/document/clips/comparison.h"
#include "app/studio/clips/inspection/shown_errors.h"
#include "app/studio/common/asset_workspace.h"

namespace posepress {

class BudgetFitter;
class HeatLegend;
class InspectionPanel;
class MeshesPanel;
class PaneDeck;
class PrepareTools;
class ProfileSurvey;
class ProjectSurvey;
class SkeletonPanel;
class TimelinePanel;
class WorstVertexVisit;

/// The workspace for skeletal clips: the panes with their docks around them, a toolbar and menus. It ties the panels
/// together with what they share: the results, the clock, the selected bone and the errors shown.
class ClipWorkspace : public AssetWorkspace {
    Q_OBJECT

public:
    /// `openAction` heads the toolbar.
    ClipWorkspace(ClipDocument& document, QAction* openAction, QWidget* parent = nullptr);

    /// The chart fills at its own pace, and the survey of all clips may still run.
    [[nodiscard]] bool isSettled() const override;
    [[nodiscard]] bool isComplete() const override;
    void goToWorst() override;
    [[nodiscard]] ActionGroups fileActions() const override { return {sourceActions_, exportActions_}; }
    [[nodiscard]] QList<Job*> jobs() override;
    [[nodiscard]] QStringList facts() const override;
    [[nodiscard]] QString activity() const override;
    /// The hidden panes too.
    void saveLayout(QSettings& preferences) const override;
    void restoreLayout(const QSettings& preferences) override;

    [[nodiscard]] ClipDocument& document() const { return document_; }
    [[nodiscard]] const Comparison& comparison() const { return comparison_; }
    [[nodiscard]] const ShownErrors& shownErrors() const { return errors_; }
    [[nodiscard]] const ProjectSurvey& survey() const { return *survey_; }
    [[nodiscard]] BudgetFitter& fitter() const { return *fitter_; }
    /// A bone, or a morph target counted after the bones.
    [[nodiscard]] std::optional<std::size_t> selectedRow() const { return selectedRow_; }
    void selectRow(std::optional<std::size_t> row);

protected:
    void resetLayout() override;
    /// A file with only a mesh is lent to the open clips, if they lack one.
    void showOpenFailure(const QString& message) override;

private:
    struct Visit {
        std::size_t clip = 0;
        std::size_t row = 0;
        std::size_t frame = 0;
    };

    /// The panels and commands that edit and ship the project.
    void makeProjectDocks();
    void makeResultDocks();
    void addInspection(const char* id, const QString& title, InspectionPanel* panel);
    void makeMenus();
    void fillToolBar(QToolBar& bar);
    void reportStatus();

    void showClip();
    void visitIfShown();

    ClipDocument& document_;
    Comparison comparison_;
    ShownErrors errors_;
    ProjectSurvey* survey_;
    BudgetFitter* fitter_;
    ProfileSurvey* profiles_ = nullptr;

    std::optional<std::size_t> selectedRow_;
    std::size_t shownClip_ = 0;
    std::size_t shownBoneCount_ = 0;
    /// It waits for its clip to be sampled.
    std::optional<Visit> pendingVisit_;

    PaneDeck* deck_;
    SkeletonPanel* skeleton_;
    TimelinePanel* timeline_;
    HeatLegend* legend_;
    PrepareTools* prepare_;
    MeshesPanel* meshes_;
    WorstVertexVisit* worstVertex_;
    QList<QAction*> sourceActions_;
    QList<QAction*> exportActions_;
    QList<InspectionPanel*> inspections_;
};

} // namespace posepress
