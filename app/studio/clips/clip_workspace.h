#pragma once

#include "app/document/clips/clip_document.h"
#include "app/document/clips/comparison.h"
#include "app/studio/clips/inspection/shown_errors.h"
#include "app/studio/common/asset_workspace.h"

namespace posepress {

class ComparisonTable;
class HeatLegend;
class InspectionPanel;
class PaneDeck;
class ProjectPanels;
class TimelinePanel;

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
    [[nodiscard]] ActionGroups fileActions() const override;
    [[nodiscard]] QList<Job*> jobs() override;
    [[nodiscard]] QStringList facts() const override;
    [[nodiscard]] QString activity() const override;
    /// The hidden panes too.
    void saveLayout(QSettings& preferences) const override;
    void restoreLayout(const QSettings& preferences) override;

    [[nodiscard]] ClipDocument& document() const { return document_; }
    [[nodiscard]] const Comparison& comparison() const { return comparison_; }
    [[nodiscard]] const ShownErrors& shownErrors() const { return errors_; }
    [[nodiscard]] const ProjectPanels& projectPanels() const { return *project_; }
    /// A bone, or a morph target counted after the bones.
    [[nodiscard]] std::optional<std::size_t> selectedRow() const { return selectedRow_; }
    void selectRow(std::optional<std::size_t> row);

protected:
    void resetLayout() override;
    /// A file with only a mesh is lent to the open clips, if they lack one.
    void showOpenFailure(const QString& message) override;

private:
    [[nodiscard]] QWidget* makeViewport();
    void makeDocks();
    void addInspection(const char* id, const QString& title, InspectionPanel* panel);
    void makeMenus();
    void fillToolBar(QToolBar& bar);
    void reportStatus();

    void showClip();
    void showLegend();

    ClipDocument& document_;
    Comparison comparison_;
    ShownErrors errors_;

    std::optional<std::size_t> selectedRow_;
    std::size_t shownClip_ = 0;

    PaneDeck* deck_;
    ProjectPanels* project_;
    TimelinePanel* timeline_;
    ComparisonTable* table_;
    HeatLegend* legend_;
    QList<InspectionPanel*> inspections_;
};

} // namespace posepress
