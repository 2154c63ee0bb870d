#pragma once

#include "app/document/comparison.h"
#include "app/document/playback_clock.h"
#include "widgets/heat_scale.h"

#include <QMainWindow>

class QSettings;

namespace posepress {

class ComparisonTable;
class HeatLegend;
class PaneDeck;
class ProjectPanels;
class TimelinePanel;

/// The workspace for skeletal clips: the panes with their docks around them, a toolbar and menus. It ties the panels
/// together with what they share: the results, the clock, the selected bone and the heat scale.
class ClipWorkspace : public QMainWindow {
    Q_OBJECT

public:
    /// `openAction` heads the toolbar.
    ClipWorkspace(ClipDocument& document, QAction* openAction, QWidget* parent = nullptr);

    [[nodiscard]] const Comparison& comparison() const { return comparison_; }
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
    /// The docks of one place, with the first in front.
    using Tabs = QList<QDockWidget*>;

    struct Docks {
        Tabs upperLeft;
        Tabs lowerLeft;
        Tabs right;
        Tabs timeline;
        Tabs comparison;

        [[nodiscard]] QList<QDockWidget*> all() const { return upperLeft + lowerLeft + right + timeline + comparison; }
    };

    [[nodiscard]] QWidget* makeViewport();
    [[nodiscard]] QDockWidget* makeDock(const char* id, const QString& title, QWidget* content);
    void makeDocks();
    [[nodiscard]] QMenu* makeEditMenu();
    [[nodiscard]] QMenu* makeViewMenu();
    [[nodiscard]] QMenu* makeHeatScaleMenu();
    [[nodiscard]] QMenu* makePlaybackMenu();
    void makeToolBar(QAction* openAction);
    void placeDocks();
    void placeTabs(Qt::DockWidgetArea area, const Tabs& tabs);
    void sizeDocks();
    void resetLayout();

    void showClip();
    void setHeatScale(const HeatScale& scale);

    ClipDocument& document_;
    Comparison comparison_;
    PlaybackClock clock_;
    std::optional<std::size_t> selectedRow_;
    std::size_t shownClip_ = 0;

    PaneDeck* deck_;
    ProjectPanels* project_;
    TimelinePanel* timeline_;
    ComparisonTable* table_;
    HeatLegend* legend_;
    Docks docks_;
    QList<QMenu*> menus_;
    QList<QAction*> historyActions_;
    /// Docks can only be sized once the window has its own size, so this waits for the first showing.
    std::optional<QByteArray> pendingDocks_ = QByteArray();
};

} // namespace posepress
