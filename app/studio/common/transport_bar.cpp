#include "app/studio/common/transport_bar.h"

#include "app/document/common/playback_clock.h"
#include "app/studio/common/commands.h"
#include "widgets/labels.h"
#include "widgets/layouts.h"

#include <QComboBox>
#include <QToolBar>

namespace posepress {

TransportBar::TransportBar(PlaybackClock& clock, QWidget* parent)
    : QWidget(parent), clock_(clock), time_(plainLabel({})) {
    makeActions();
    // Its text changes at every frame, which must not lay the window out again.
    time_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    time_->setAlignment(Qt::AlignCenter);

    auto* bar = new QToolBar;
    bar->setIconSize({18, 18});
    bar->addActions(actions_);
    bar->addSeparator();
    bar->addWidget(makeSpeedBox());

    rowOf({bar, time_}, time_, {}, this);
    connect(&clock, &PlaybackClock::timeChanged, this, &TransportBar::showTime);
}

void TransportBar::makeActions() {
    QAction* play = makeAction({"play", tr("&Play"), {Qt::Key_Space}, Icon::Play, tr("Play or pause")}, this,
                               [this] { clock_.setPlaying(!clock_.isPlaying()); });
    connect(&clock_, &PlaybackClock::playingChanged, play, [play](bool playing) {
        play->setText(playing ? tr("&Pause") : tr("&Play"));
        play->setIcon(themeIcon(playing ? Icon::Pause : Icon::Play));
    });
    actions_ = {makeAction({"firstFrame", tr("&First Frame"), {Qt::Key_Home}, Icon::FirstFrame}, this,
                           [this] { clock_.goToFrame(0); }),
                makeAction({"previousFrame", tr("P&revious Frame"), {Qt::Key_Left, Qt::Key_Comma}, Icon::PreviousFrame},
                           this, [this] { clock_.step(-1); }),
                play,
                makeAction({"nextFrame", tr("&Next Frame"), {Qt::Key_Right, Qt::Key_Period}, Icon::NextFrame}, this,
                           [this] { clock_.step(1); }),
                makeAction({"lastFrame", tr("L&ast Frame"), {Qt::Key_End}, Icon::LastFrame}, this,
                           [this] { clock_.goToFrame(clock_.lastFrame()); }),
                makeToggle({"loop", tr("&Loop"), {Qt::Key_L}, Icon::Loop}, Qt::Checked, this, [this](bool loops) {
                    clock_.setEnding(loops ? runtime::Playback::Loop : runtime::Playback::Clamp);
                })};
}

QWidget* TransportBar::makeSpeedBox() {
    static constexpr double speeds[] = {0.1, 0.25, 0.5, 1, 2, 4};
    auto* box = new QComboBox;
    box->setToolTip(tr("Playback speed"));
    box->setAccessibleName(box->toolTip());
    box->setFocusPolicy(Qt::TabFocus);
    for (const double speed : speeds)
        box->addItem(QString("%1×").arg(speed));
    box->setCurrentText("1×");
    connect(box, &QComboBox::currentIndexChanged, this, [this](int index) { clock_.setSpeed(speeds[index]); });
    return box;
}

void TransportBar::showTime() {
    const auto wording = [this](const QString& form, std::size_t frame, double seconds) {
        return form.arg(frame).arg(clock_.lastFrame()).arg(seconds, 0, 'f', 2);
    };
    // Judged by the last frame, so that the wording stays the same while a clip plays.
    const QString full = tr("Frame %1 / %2 · %3 s");
    const bool fits = time_->fontMetrics().horizontalAdvance(
                          wording(full, clock_.lastFrame(), clock_.durationSeconds())) <= time_->width();
    time_->setText(wording(fits ? full : tr("%1/%2 · %3 s"), clock_.playhead().frame, clock_.seconds()));
}

} // namespace posepress
