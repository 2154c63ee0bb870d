#pragma once

#include <QWidget>

#include <optional>

class QActionGroup;
class QToolButton;

namespace posepress {

class ClipDocument;
class Comparison;
class Heatmap;
class PlaybackClock;
class ShownErrors;
class TransportBar;

/// The playback controls above the chosen codec's heatmap.
class TimelinePanel : public QWidget {
    Q_OBJECT

public:
    TimelinePanel(const ClipDocument& document, const Comparison& comparison, ShownErrors& errors, PlaybackClock& clock,
                  QWidget* parent = nullptr);

    [[nodiscard]] const QList<QAction*>& transportActions() const;
    [[nodiscard]] QAction* worstAction() const { return worstAction_; }
    /// They choose what is measured.
    [[nodiscard]] QList<QAction*> modeActions() const;
    [[nodiscard]] const QList<QAction*>& heatmapActions() const { return heatmapActions_; }
    [[nodiscard]] Heatmap& heatmap() const { return *heatmap_; }

    /// Call it when the comparison has another clip.
    void showClip();
    void setSelectedRow(std::optional<std::size_t> row);
    /// Goes to the frame and picks the row of the chosen codec's largest error.
    void goToWorst();

signals:
    void rowPicked(std::size_t row);

private:
    void makeWorstAction();
    void makeModeActions();
    void makeHeatmapActions();
    [[nodiscard]] QLayout* makeControls();

    void showErrors();
    void showMode();
    void showTime();

    const ClipDocument& document_;
    const Comparison& comparison_;
    ShownErrors& errors_;
    PlaybackClock& clock_;
    Heatmap* heatmap_;
    TransportBar* transport_;
    QAction* worstAction_ = nullptr;
    /// In the order of ErrorMode.
    QActionGroup* modes_;
    QToolButton* modeButton_ = nullptr;
    QList<QAction*> heatmapActions_;
    QAction* foldAction_ = nullptr;
    std::optional<std::size_t> selectedRow_;
};

} // namespace posepress
