#pragma once

#include "app/document/common/timeline.h"

#include <QElapsedTimer>
#include <QObject>

class QTimer;

namespace posepress {

/// The one time that every pane shows. A pause takes it to a stored frame, and runs no timer.
class PlaybackClock : public QObject {
    Q_OBJECT

public:
    explicit PlaybackClock(QObject* parent = nullptr);

    /// Keeps the time as far as the timeline reaches.
    void setTimeline(Timeline timeline);

    [[nodiscard]] double seconds() const { return seconds_; }
    [[nodiscard]] runtime::Playhead playhead() const;
    [[nodiscard]] std::size_t lastFrame() const { return timeline_.frameCount - 1; }
    [[nodiscard]] double durationSeconds() const { return timeline_.durationSeconds; }
    [[nodiscard]] bool isPlaying() const;

    void setPlaying(bool playing);
    void setEnding(runtime::Playback ending) { ending_ = ending; }
    void setSpeed(double speed) { speed_ = speed; }
    /// Playing keeps to these frames until the next timeline. Stepping and scrubbing do not.
    void setPlayedFrames(std::size_t first, std::size_t last);

    /// Does not pause.
    void rewind();
    /// These pause.
    void goToFrame(std::size_t frame);
    /// Also between two frames.
    void goToSeconds(double seconds);
    void step(int frames);

    /// Moves on by this much real time. The timer calls it while playing.
    void advance(double realSeconds);

signals:
    void timeChanged();
    void playingChanged(bool playing);

private:
    void setSeconds(double seconds);
    void snapToFrame();

    Timeline timeline_;
    std::size_t firstPlayed_ = 0;
    std::size_t lastPlayed_ = 0;
    double seconds_ = 0;
    double speed_ = 1;
    runtime::Playback ending_ = runtime::Playback::Loop;
    QTimer* ticker_;
    QElapsedTimer sinceTick_;
};

} // namespace posepress
