#pragma once

#include <QWidget>

#include <optional>

class QComboBox;
class QLabel;

namespace posepress {

class ClipDocument;
class Comparison;
class Heatmap;
class PlaybackClock;
struct HeatScale;

/// The playback controls above the chosen codec's heatmap.
class TimelinePanel : public QWidget {
    Q_OBJECT

public:
    TimelinePanel(const ClipDocument& document, const Comparison& comparison, PlaybackClock& clock,
                  QWidget* parent = nullptr);

    [[nodiscard]] const QList<QAction*>& transportActions() const { return transportActions_; }
    [[nodiscard]] QAction* worstAction() const { return worstAction_; }

    /// Call it when the comparison has another clip.
    void showClip();
    void setHeatScale(const HeatScale& scale);
    void setSelectedRow(std::optional<std::size_t> row);
    /// Goes to the frame and picks the row of the chosen codec's largest error.
    void goToWorst();

signals:
    void rowPicked(std::size_t row);

private:
    void makeActions();
    [[nodiscard]] QComboBox* makeSpeedBox();
    [[nodiscard]] QLayout* makeControls();

    void showErrors();
    void showTime();

    const ClipDocument& document_;
    const Comparison& comparison_;
    PlaybackClock& clock_;
    Heatmap* heatmap_;
    QLabel* time_;
    QList<QAction*> transportActions_;
    QAction* worstAction_ = nullptr;
};

} // namespace posepress
