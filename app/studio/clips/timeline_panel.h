#pragma once

#include "app/studio/common/error_timeline.h"

class QActionGroup;
class QToolButton;

namespace posepress {

class ClipDocument;
class Comparison;

class ShownErrors;

/// The chosen codec's errors.
class TimelinePanel : public ErrorTimeline {
    Q_OBJECT

public:
    TimelinePanel(const ClipDocument& document, const Comparison& comparison, ShownErrors& errors,
                  PlaybackClock& clock);

    /// They choose what is measured.
    [[nodiscard]] QList<QAction*> modeActions() const;
    /// Call it when the comparison has another clip.
    void showClip();

private:
    void showErrors();
    void showMode();

    const ClipDocument& document_;
    const Comparison& comparison_;
    ShownErrors& errors_;
    /// In the order of ErrorMode.
    QActionGroup* modes_;
    QToolButton* modeButton_ = nullptr;
};

} // namespace posepress
