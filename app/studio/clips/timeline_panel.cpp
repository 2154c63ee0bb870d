#include "app/studio/clips/timeline_panel.h"

#include "app/document/clips/clip_document.h"
#include "app/document/clips/comparison.h"
#include "app/document/common/playback_clock.h"
#include "app/studio/clips/inspection/shown_errors.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/qt_strings.h"
#include "app/studio/common/transport_bar.h"
#include "widgets/heatmap.h"

#include <QActionGroup>
#include <QBoxLayout>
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
      heatmap_(new Heatmap), transport_(new TransportBar(clock)), modes_(new QActionGroup(this)) {
    makeWorstAction();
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

const QList<QAction*>& TimelinePanel::transportActions() const {
    return transport_->transportActions();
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

void TimelinePanel::makeWorstAction() {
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

QLayout* TimelinePanel::makeControls() {
    auto* worst = new QToolButton;
    worst->setDefaultAction(worstAction_);
    worst->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    worst->setFocusPolicy(Qt::NoFocus);

    auto* row = new QHBoxLayout;
    row->setContentsMargins(0, 0, 6, 0);
    row->addWidget(transport_, 1);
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
}

} // namespace posepress
