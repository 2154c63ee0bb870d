#include "app/studio/timeline_panel.h"

#include "app/document/clip_document.h"
#include "app/document/comparison.h"
#include "app/document/playback_clock.h"
#include "app/studio/commands.h"
#include "app/studio/qt_strings.h"
#include "widgets/heatmap.h"
#include "widgets/labels.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QToolBar>
#include <QToolButton>

namespace posepress {

TimelinePanel::TimelinePanel(const ClipDocument& document, const Comparison& comparison, PlaybackClock& clock,
                             QWidget* parent)
    : QWidget(parent), document_(document), comparison_(comparison), clock_(clock), heatmap_(new Heatmap),
      time_(plainLabel({})) {
    makeActions();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(makeControls());
    layout->addWidget(heatmap_);

    connect(heatmap_, &Heatmap::framePicked, &clock, &PlaybackClock::goToFrame);
    connect(heatmap_, &Heatmap::rowPicked, this, &TimelinePanel::rowPicked);
    connect(&document, &ClipDocument::changed, this, &TimelinePanel::showErrors);
    connect(&comparison, &Comparison::resultChanged, this, &TimelinePanel::showErrors);
    connect(&clock, &PlaybackClock::timeChanged, this, &TimelinePanel::showTime);
}

void TimelinePanel::setHeatScale(const HeatScale& scale) {
    heatmap_->setScale(scale);
}

void TimelinePanel::setSelectedRow(std::optional<std::size_t> row) {
    heatmap_->setSelectedRow(row);
}

void TimelinePanel::goToWorst() {
    if (const auto result = comparison_.result(document_.settings().codec)) {
        clock_.goToFrame(result->compressed.figures.error.worstFrame);
        emit rowPicked(result->compressed.figures.error.worstRow);
    }
}

void TimelinePanel::makeActions() {
    QAction* play = makeAction({"play", tr("&Play"), {Qt::Key_Space}, Icon::Play, tr("Play or pause")}, this,
                               [this] { clock_.setPlaying(!clock_.isPlaying()); });
    connect(&clock_, &PlaybackClock::playingChanged, play, [play](bool playing) {
        play->setText(playing ? tr("&Pause") : tr("&Play"));
        play->setIcon(themeIcon(playing ? Icon::Pause : Icon::Play));
    });
    transportActions_ = {
        makeAction({"firstFrame", tr("&First Frame"), {Qt::Key_Home}, Icon::FirstFrame}, this,
                   [this] { clock_.goToFrame(0); }),
        makeAction({"previousFrame", tr("P&revious Frame"), {Qt::Key_Left, Qt::Key_Comma}, Icon::PreviousFrame}, this,
                   [this] { clock_.step(-1); }),
        play,
        makeAction({"nextFrame", tr("&Next Frame"), {Qt::Key_Right, Qt::Key_Period}, Icon::NextFrame}, this,
                   [this] { clock_.step(1); }),
        makeAction({"lastFrame", tr("L&ast Frame"), {Qt::Key_End}, Icon::LastFrame}, this,
                   [this] { clock_.goToFrame(clock_.lastFrame()); }),
        makeToggle({"loop", tr("&Loop"), {Qt::Key_L}, Icon::Loop}, Qt::Checked, this, [this](bool loops) {
            clock_.setEnding(loops ? runtime::Playback::Loop : runtime::Playback::Clamp);
        })};
    worstAction_ = makeAction({"goToWorst",
                               tr("Go to &Worst"),
                               {Qt::Key_W},
                               Icon::Worst,
                               tr("Go to the bone and frame of the largest error")},
                              this, [this] { goToWorst(); });
}

QComboBox* TimelinePanel::makeSpeedBox() {
    static constexpr double speeds[] = {0.1, 0.25, 0.5, 1, 2, 4};
    auto* box = new QComboBox;
    box->setToolTip(tr("Playback speed"));
    box->setFocusPolicy(Qt::TabFocus);
    for (const double speed : speeds)
        box->addItem(QString("%1×").arg(speed));
    box->setCurrentText("1×");
    connect(box, &QComboBox::currentIndexChanged, this, [this](int index) { clock_.setSpeed(speeds[index]); });
    return box;
}

QLayout* TimelinePanel::makeControls() {
    auto* worst = new QToolButton;
    worst->setDefaultAction(worstAction_);
    worst->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    worst->setFocusPolicy(Qt::NoFocus);
    // Its text changes at every frame, which must not lay the window out again.
    time_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    time_->setAlignment(Qt::AlignCenter);

    auto* bar = new QToolBar;
    bar->setIconSize({18, 18});
    bar->addActions(transportActions_);
    bar->addSeparator();
    bar->addWidget(makeSpeedBox());

    auto* row = new QHBoxLayout;
    row->setContentsMargins(0, 0, 6, 0);
    row->addWidget(bar);
    row->addWidget(time_, 1);
    row->addWidget(worst);
    return row;
}

void TimelinePanel::showClip() {
    QStringList rowNames;
    const SampledClip* sampled = comparison_.sampled().get();
    if (sampled) {
        for (std::size_t row = 0; row < sampled->original->compressed.errors.rowCount; ++row)
            rowNames.append(toQString(rowName(sampled->asset().rig, row)));
    }
    heatmap_->setClip(rowNames, sampled ? sampled->clip.frameCount : 0);
    showErrors();
}

void TimelinePanel::showErrors() {
    const Codec codec = document_.settings().codec;
    const std::shared_ptr<const CodecResult>& result = comparison_.result(codec);
    worstAction_->setEnabled(result != nullptr);
    heatmap_->setTitle(toQString(codecInfo(codec).title));
    if (result) {
        const ErrorMap& errors = result->compressed.errors;
        heatmap_->setErrors({errors.frameCount, errors.rowCount, {result, &errors.errorsMm}});
    } else {
        heatmap_->setErrors({});
    }
}

void TimelinePanel::showTime() {
    const runtime::Playhead playhead = clock_.playhead();
    heatmap_->setPlayhead(playhead.frame + double{playhead.blend});
    time_->setText(
        tr("Frame %1 / %2 · %3 s").arg(playhead.frame).arg(clock_.lastFrame()).arg(clock_.seconds(), 0, 'f', 2));
}

} // namespace posepress
