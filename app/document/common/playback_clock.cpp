#include "app/document/common/playback_clock.h"

#include <QTimer>

#include <algorithm>
#include <cmath>

namespace posepress {
namespace {

constexpr std::chrono::milliseconds tickInterval{16};

} // namespace

PlaybackClock::PlaybackClock(QObject* parent) : QObject(parent), ticker_(new QTimer(this)) {
    ticker_->setTimerType(Qt::PreciseTimer);
    ticker_->setInterval(tickInterval);
    connect(ticker_, &QTimer::timeout, this, [this] { advance(static_cast<double>(sinceTick_.restart()) / 1000); });
}

void PlaybackClock::setTimeline(Timeline timeline) {
    timeline_ = std::move(timeline);
    setPlayedFrames(0, lastFrame());
    if (lastFrame() == 0)
        setPlaying(false);
    if (!isPlaying())
        snapToFrame();
}

void PlaybackClock::setPlayedFrames(std::size_t first, std::size_t last) {
    lastPlayed_ = std::min(last, lastFrame());
    firstPlayed_ = std::min(first, lastPlayed_);
}

runtime::Playhead PlaybackClock::playhead() const {
    return timeline_.locate(seconds_);
}

bool PlaybackClock::isPlaying() const {
    return ticker_->isActive();
}

void PlaybackClock::setPlaying(bool playing) {
    if (playing == isPlaying() || (playing && lastFrame() == 0))
        return;
    if (playing) {
        if (playhead().frame >= lastPlayed_ || playhead().frame < firstPlayed_)
            setSeconds(timeline_.frameSeconds(firstPlayed_));
        sinceTick_.start();
        ticker_->start();
    } else {
        ticker_->stop();
        snapToFrame();
    }
    emit playingChanged(playing);
}

void PlaybackClock::rewind() {
    setSeconds(0);
}

void PlaybackClock::goToFrame(std::size_t frame) {
    setPlaying(false);
    setSeconds(timeline_.frameSeconds(std::min(frame, lastFrame())));
}

void PlaybackClock::goToSeconds(double seconds) {
    setPlaying(false);
    setSeconds(std::clamp(seconds, 0.0, timeline_.durationSeconds));
}

void PlaybackClock::step(int frames) {
    const auto frameCount = static_cast<std::int64_t>(lastFrame()) + 1;
    const std::int64_t wanted = std::int64_t{playhead().frame} + frames;
    const std::int64_t wrapped = (wanted % frameCount + frameCount) % frameCount;
    goToFrame(
        static_cast<std::size_t>(ending_ == runtime::Playback::Loop ? wrapped : std::max<std::int64_t>(wanted, 0)));
}

void PlaybackClock::advance(double realSeconds) {
    const double start = timeline_.frameSeconds(firstPlayed_);
    const double end = lastPlayed_ == lastFrame() ? timeline_.durationSeconds : timeline_.frameSeconds(lastPlayed_);
    if (end <= start)
        return;
    const double wanted = std::max(seconds_, start) + realSeconds * speed_;
    if (wanted >= end && ending_ == runtime::Playback::Clamp)
        goToFrame(lastPlayed_);
    else
        setSeconds(start + std::fmod(wanted - start, end - start));
}

void PlaybackClock::setSeconds(double seconds) {
    seconds_ = seconds;
    emit timeChanged();
}

void PlaybackClock::snapToFrame() {
    setSeconds(timeline_.frameSeconds(playhead().frame));
}

} // namespace posepress
