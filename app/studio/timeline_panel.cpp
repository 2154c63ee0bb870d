#include "app/studio/timeline_panel.h"

#include "app/document/clip_document.h"
#include "app/document/comparison.h"
#include "app/document/playback_clock.h"
#include "app/studio/commands.h"
#include "app/studio/inspection/shown_errors.h"
#include "app/studio/qt_strings.h"
#include "widgets/heatmap.h"
#include "widgets/labels.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QComboBox>
#include <QToolBar>
#include <QToolButton>

namespace posepress {
namespace {

/// Morph targets stay at the end, apart from the bones.
RowOutline outlineOf(const Rig& rig) {
    std::vector<std::optional<std::size_t>> parents(rig.bones.size() + rig.morphs.size());
    for (std::size_t bone = 0; bone < rig.bones.size(); ++bone) {
        if (rig.bones[bone].parent != noParent)
            parents[bone] = static_cast<std::size_t>(rig.bones[bone].parent);
    }
    return RowOutline(std::move(parents));
}

} // namespace

TimelinePanel::TimelinePanel(const ClipDocument& document, const Comparison& comparison, ShownErrors& errors,
                             PlaybackClock& clock, QWidget* parent)
    : QWidget(parent), document_(document), comparison_(comparison), errors_(errors), clock_(clock),
      heatmap_(new Heatmap), time_(plainLabel({})), modes_(new QActionGroup(this)) {
    makeActions();
    makeModeActions();
    makeHeatmapActions();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(makeControls());
    layout->addWidget(heatmap_);

    connect(heatmap_, &Heatmap::framePicked, &clock, &PlaybackClock::goToFrame);
    connect(heatmap_, &Heatmap::rowPicked, this, &TimelinePanel::rowPicked);
    connect(&document, &ClipDocument::changed, this, &TimelinePanel::showErrors);
    connect(&errors, &ShownErrors::changed, this, &TimelinePanel::showErrors);
    connect(&clock, &PlaybackClock::timeChanged, this, &TimelinePanel::showTime);
}

QList<QAction*> TimelinePanel::modeActions() const {
    return modes_->actions();
}

void TimelinePanel::setSelectedRow(std::optional<std::size_t> row) {
    selectedRow_ = row;
    heatmap_->setSelectedRow(row);
    foldAction_->setEnabled(row && heatmap_->outline().descendantCount(*row) > 0);
}

void TimelinePanel::goToWorst() {
    if (const auto grid = errors_.grid(document_.settings().codec)) {
        clock_.goToFrame(grid->worst().frame);
        emit rowPicked(grid->worst().row);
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

void TimelinePanel::makeModeActions() {
    const auto add = [this](ErrorMode mode, const char* id, const QString& text, const QString& meaning) {
        modes_->addAction(makeToggle({id, text, {}, std::nullopt, meaning}, Qt::Unchecked, this,
                                     [this, mode](bool) { errors_.setMode(mode); }));
    };
    add(ErrorMode::Shell, "shellErrors", tr("&Shell Error"), tr("How far points around each joint are off"));
    add(ErrorMode::Rotation, "rotationErrors", tr("&Rotation Error"), tr("By what angle each bone is off"));
    add(ErrorMode::Skin, "skinErrors", tr("S&kin Error"), tr("How far the mesh's own vertices are off"));
    modeButton_ = makeMenuButton({}, modes_->actions());
    showMode();
}

void TimelinePanel::makeHeatmapActions() {
    foldAction_ = makeAction({"foldSubtree", tr("&Collapse or Expand Selected Bone"), {Qt::Key_X}}, this, [this] {
        if (selectedRow_)
            heatmap_->toggleRow(*selectedRow_);
    });
    heatmapActions_ = {
        makeAction({"zoomToFit", tr("Zoom to &Fit"), {Qt::Key_A}}, this, [this] { heatmap_->zoomToFit(); }),
        foldAction_,
        makeAction({"expandAll", tr("&Expand All"), {Qt::SHIFT | Qt::Key_X}}, this, [this] { heatmap_->expandAll(); })};
    heatmap_->addActions(heatmapActions_);
    heatmap_->setContextMenuPolicy(Qt::ActionsContextMenu);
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
    row->addWidget(modeButton_);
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
    heatmap_->setClip(rowNames, sampled ? outlineOf(sampled->asset().rig) : RowOutline(),
                      sampled ? sampled->clip.frameCount : 0);
    showErrors();
}

void TimelinePanel::showErrors() {
    const Codec codec = document_.settings().codec;
    const std::shared_ptr<const ErrorGrid>& grid = errors_.grid(codec);
    worstAction_->setEnabled(grid != nullptr);
    heatmap_->setTitle(!grid && comparison_.result(codec) ? tr("Measuring…") : toQString(codecInfo(codec).title));
    heatmap_->setScale(errors_.scale());
    heatmap_->setErrors(grid);
    showMode();
}

void TimelinePanel::showMode() {
    const auto actionOf = [this](ErrorMode mode) { return modes_->actions().at(static_cast<int>(mode)); };
    QAction* skin = actionOf(ErrorMode::Skin);
    skin->setEnabled(errors_.isAvailable(ErrorMode::Skin));
    skin->setText(skin->isEnabled() ? tr("S&kin Error") : tr("S&kin Error (the clip has no mesh)"));

    QAction* current = actionOf(errors_.mode());
    current->setChecked(true);
    modeButton_->setText(current->iconText());
    modeButton_->setToolTip(current->toolTip());
}

void TimelinePanel::showTime() {
    const runtime::Playhead playhead = clock_.playhead();
    heatmap_->setPlayhead(playhead.frame + double{playhead.blend});
    time_->setText(
        tr("Frame %1 / %2 · %3 s").arg(playhead.frame).arg(clock_.lastFrame()).arg(clock_.seconds(), 0, 'f', 2));
}

} // namespace posepress
