#pragma once

#include "app/document/database/method_survey.h"
#include "app/studio/common/asset_workspace.h"
#include "app/studio/database/motion_preview.h"

namespace posepress {

class ClustersPanel;
class DatabaseSettingsPanel;
class HeatLegend;
class MotionPanes;
class MotionTimeline;
struct HeatScale;

/// The workspace for motion databases. It ties the panels together with what they share: the motion that is shown, the
/// clock, the selected bone and the colour scale.
class DatabaseWorkspace : public AssetWorkspace {
    Q_OBJECT

public:
    /// `openAction` heads the toolbar.
    DatabaseWorkspace(DatabaseDocument& document, QAction* openAction, QWidget* parent = nullptr);

    /// The comparison of methods may still run.
    [[nodiscard]] bool isSettled() const override;
    [[nodiscard]] bool isComplete() const override;
    /// The worst of the whole library.
    void goToWorst() override;
    [[nodiscard]] ActionGroups fileActions() const override;
    [[nodiscard]] QList<Job*> jobs() override;
    [[nodiscard]] QStringList facts() const override;
    [[nodiscard]] QString activity() const override;

    [[nodiscard]] DatabaseDocument& document() const { return document_; }
    [[nodiscard]] const MotionPreview& preview() const { return preview_; }
    [[nodiscard]] MethodSurvey& survey() { return survey_; }
    [[nodiscard]] std::optional<std::size_t> selectedBone() const { return selectedBone_; }

private:
    /// A place to go to once its motion has been read.
    struct Visit {
        std::size_t motion = 0;
        std::size_t frame = 0;
        std::optional<std::size_t> bone = std::nullopt;
    };

    void makeActions();
    [[nodiscard]] QWidget* makeViewport();
    void makeDocks();
    void makeMenus();
    void fillToolBar(QToolBar& bar);

    void selectBone(std::optional<std::size_t> bone);
    void visit(const Visit& place);
    void finishVisit();
    void setScale(const HeatScale& scale);
    void showMotion(bool isAnotherOriginal);
    void showResult();

    DatabaseDocument& document_;
    MotionPreview preview_;
    MethodSurvey survey_;
    std::optional<std::size_t> selectedBone_;
    std::optional<Visit> visit_;
    std::string shownMotion_;

    MotionPanes* panes_;
    MotionTimeline* timeline_;
    DatabaseSettingsPanel* settings_;
    ClustersPanel* clusters_;
    HeatLegend* legend_;
    QAction* export_ = nullptr;
    QAction* goToWorst_ = nullptr;
};

} // namespace posepress
