#include "app/studio/clips/timeline_panel.h"

#include "app/document/clips/clip_document.h"
#include "app/document/clips/comparison.h"
#include "app/document/common/playback_clock.h"
#include "app/studio/clips/inspection/shown_errors.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/qt_strings.h"

#include <QActionGroup>
#include <QToolButton>

namespace posepress {

TimelinePanel::TimelinePanel(const ClipDocument& document, const Comparison& comparison, ShownErrors& errors,
                             PlaybackClock& clock)
    : ErrorTimeline(clock), document_(document), comparison_(comparison), errors_(errors),
      modes_(new QActionGroup(this)) {
    const auto add = [this](ErrorMode mode, const char* id, const QString& text, const QString& meaning) {
        modes_->addAction(makeToggle({id, text, {}, std::nullopt, meaning}, Qt::Unchecked, this,
                                     [this, mode](bool) { errors_.setMode(mode); }));
    };
    add(ErrorMode::Measured, "measuredErrors", {}, {});
    add(ErrorMode::Rotation, "rotationErrors", tr("&Rotation Error"), tr("By what angle each bone is off"));
    add(ErrorMode::Skin, "skinErrors", tr("S&kin Error"),
        tr("How far the mesh's own vertices are off, at whole frames"));
    modeButton_ = makeMenuButton({}, modes_->actions());
    modeButton_->setAccessibleName(tr("Kind of error"));
    addControl(modeButton_);
    showMode();
    connect(&document, &ClipDocument::changed, this, &TimelinePanel::showErrors);
    connect(&errors, &ShownErrors::changed, this, &TimelinePanel::showErrors);
}

QList<QAction*> TimelinePanel::modeActions() const {
    return modes_->actions();
}

void TimelinePanel::showClip() {
    if (const SampledClip* sampled = comparison_.sampled().get())
        setRig(&sampled->asset().rig, sampled->original->compressed.errors.rowCount, sampled->clip.frameCount,
               sampled->isBoneIdle);
    else
        setRig(nullptr, 0, 0);
    showErrors();
}

void TimelinePanel::showErrors() {
    const ClipMethod method = document_.shownMethod();
    const std::shared_ptr<const ErrorGrid>& grid = errors_.grid(method);
    heatmap().setTitle(!grid && comparison_.result(method) ? tr("Measuring…") : toQString(methodInfo(method).title));
    heatmap().setScale(errors_.scale());
    setErrors(grid);
    showMode();
}

void TimelinePanel::showMode() {
    const auto actionOf = [this](ErrorMode mode) { return modes_->actions().at(static_cast<int>(mode)); };
    const bool isSeen = document_.settings().measure == Measure::Seen;
    QAction* measured = actionOf(ErrorMode::Measured);
    measured->setText(isSeen ? tr("&Seen Error") : tr("&Shell Error"));
    measured->setToolTip(isSeen ? tr("How far the skin is from the source, at the worst time around each frame")
                                : tr("How far points around each joint are off, at whole frames"));
    QAction* skin = actionOf(ErrorMode::Skin);
    skin->setEnabled(errors_.isAvailable(ErrorMode::Skin));
    skin->setText(skin->isEnabled() ? tr("S&kin Error") : tr("S&kin Error (the clip has no mesh)"));

    QAction* current = actionOf(errors_.mode());
    current->setChecked(true);
    modeButton_->setText(current->iconText());
    modeButton_->setToolTip(current->toolTip());
}

} // namespace posepress
