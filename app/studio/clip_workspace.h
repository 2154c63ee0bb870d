#pragma once

#include "app/document/comparison.h"
#include "app/document/playback_clock.h"
#include "app/studio/dock_layout.h"
#include "app/studio/inspection/shown_errors.h"

#include <QMainWindow>

class QSettings;

namespace posepress {

class ComparisonTable;
class HeatLegend;
class InspectionPanel;
class PaneDeck;
class ProjectPanels;
class TimelinePanel;

/// The workspace for skeletal clips: the panes with their docks around them, a toolbar and menus. It ties the panels
/// together with what they share: the results, the clock, the selected bone and the errors shown.
class ClipWorkspace : public QMainWindow {
    Q_OBJECT

public:
    /// `openAction` heads the toolbar.
    ClipWorkspace(ClipDocument& document, QAction* openAction, QWidget* parent = nullptr);

    [[nodiscard]] const Comparison& comparison() const { return comparison_; }
    [[nodiscard]] const ShownErrors& shownErrors() const { return errors_; }
    /// Whether all that is in view shows the document as it is now, but for the chart, which fills at its own pace.
    [[nodiscard]] bool isSettled() const;
    [[nodiscard]] const PlaybackClock& clock() const { return clock_; }
    [[nodiscard]] const ProjectPanels& projectPanels() const { return *project_; }
    /// A bone, or a morph target counted after the bones.
    [[nodiscard]] std::optional<std::size_t> selectedRow() const { return selectedRow_; }
    void selectRow(std::optional<std::size_t> row);
    void goToWorst();

    /// For the window's File menu.
    [[nodiscard]] QList<QAction*> fileActions() const;
    [[nodiscard]] const QList<QMenu*>& menus() const { return menus_; }

    /// The docks and the hidden panes.
    void saveLayout(QSettings& preferences) const;
    void restoreLayout(const QSettings& preferences);

protected:
    void showEvent(QShowEvent* event) override;

private:
    [[nodiscard]] QWidget* makeViewport();
    void makeDocks();
    void addInspection(const char* id, const QString& title, InspectionPanel* panel);
    [[nodiscard]] QMenu* makeEditMenu();
    [[nodiscard]] QMenu* makeViewMenu();
    [[nodiscard]] QMenu* makeHeatScaleMenu();
    [[nodiscard]] QMenu* makePlaybackMenu();
    void makeToolBar(QAction* openAction);
    void resetLayout();

    void showClip();
    void showLegend();

    ClipDocument& document_;
    Comparison comparison_;
    ShownErrors errors_;
    PlaybackClock clock_;
    std::optional<std::size_t> selectedRow_;
    std::size_t shownClip_ = 0;

    PaneDeck* deck_;
    ProjectPanels* project_;
    TimelinePanel* timeline_;
    ComparisonTable* table_;
    HeatLegend* legend_;
    QList<InspectionPanel*> inspections_;
    DockLayout docks_;
    QList<QMenu*> menus_;
    QList<QAction*> historyActions_;
    /// Docks can only be sized once the window has its own size, so this waits for the first showing.
    std::optional<QByteArray> pendingDocks_ = QByteArray();
};

} // namespace posepress
