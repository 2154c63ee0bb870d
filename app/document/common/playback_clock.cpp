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
    if (lastFrame() == 0)
        setPlaying(false);
    if (!isPlaying())
        snapToFrame();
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
        if (playhead().frame == lastFrame())
            rewind();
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

void PlaybackClock::step(int frames) {
    const auto frameCount = static_cast<std::int64_t>(lastFrame()) + 1;
    const std::int64_t wanted = std::int64_t{playhead().frame} + frames;
    const std::int64_t wrapped = (wanted % frameCount + frameCount) % frameCount;
    goToFrame(
        static_cast<std::size_t>(ending_ == runtime::Playback::Loop ? wrapped : std::max<std::int64_t>(wanted, 0)));
}

void PlaybackClock::advance(double realSeconds) {
    if (timeline_.durationSeconds <= 0)
        return;
    const double wanted = seconds_ + realSeconds * speed_;
    if (wanted >= timeline_.durationSeconds && ending_ == runtime::Playback::Clamp)
        goToFrame(lastFrame());
    else
        setSeconds(std::fmod(wanted, timeline_.durationSeconds));
}

void PlaybackClock::setSeconds(double seconds) {
    seconds_ = seconds;
    emit timeChanged();
}

void PlaybackClock::snapToFrame() {
    setSeconds(timeline_.frameSeconds(playhead().frame));
}

} // namespace posepress
