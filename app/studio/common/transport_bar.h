#pragma once

#include <QWidget>

class QLabel;

namespace posepress {

class PlaybackClock;

/// The buttons that play and step a clock, its speed, and the time that it shows.
class TransportBar : public QWidget {
    Q_OBJECT

public:
    explicit TransportBar(PlaybackClock& clock, QWidget* parent = nullptr);

    /// For a Playback menu.
    [[nodiscard]] const QList<QAction*>& transportActions() const { return actions_; }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { showTime(); }

private:
    void makeActions();
    [[nodiscard]] QWidget* makeSpeedBox();
    void showTime();

    PlaybackClock& clock_;
    QLabel* time_;
    QList<QAction*> actions_;
};

} // namespace posepress
