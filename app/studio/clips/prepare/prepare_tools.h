#pragma once

#include "app/document/clips/preparation.h"
#include "app/studio/clips/prepare/clip_range.h"
#include "app/studio/clips/prepare/prepare_commands.h"

namespace posepress {

class DockLayout;
class PreparePanel;
class RecipePanel;
class TimelinePanel;

/// All that prepares clips in a workspace: the commands, their panel, the timeline's lanes and the recipe's list.
class PrepareTools : public QObject {
    Q_OBJECT

public:
    /// The views that it adds to. `travelling` is the viewer's toggle.
    struct Views {
        TimelinePanel& timeline;
        SkeletonPanel& skeleton;
        QAction* travelling;
    };

    PrepareTools(ClipDocument& document, const Comparison& comparison, PlaybackClock& clock, const Views& views,
                 QWidget* workspace);

    /// Call each once, where its tab belongs.
    void addPrepareDock(DockLayout& docks);
    void addRecipeDock(DockLayout& docks);
    /// For the menu, in groups.
    [[nodiscard]] QList<QList<QAction*>> actions() const;
    /// Those of the current clip, for the context menu of a list of clips.
    [[nodiscard]] QList<QAction*> clipActions() const;
    [[nodiscard]] bool isSettled() const;

    /// Call it when the comparison has another clip, and the clock its timeline.
    void showClip() { range_.showClip(); }
    /// Brings the recipe forward, at its first step that cannot apply.
    void showRecipe();

private:
    Preparation preparation_;
    ClipRange range_;
    StepEditor* editor_;
    PrepareCommands commands_;
    PreparePanel* panel_;
    RecipePanel* recipe_;
    QAction* showPanel_;
    QAction* showRecipe_;
};

} // namespace posepress
