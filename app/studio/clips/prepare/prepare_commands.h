#pragma once

#include "app/document/common/job.h"
#include "codec/clip/library.h"

#include <QAction>

namespace posepress {

class ClipRange;
class PlaybackClock;
class Preparation;
class SkeletonPanel;
class StepEditor;

/// The commands that prepare clips, for the menu, the panel and the context menus alike. Each shows the state of the
/// current clip, and says in its tooltip why it is disabled.
class PrepareCommands : public QObject {
    Q_OBJECT

public:
    PrepareCommands(Preparation& preparation, ClipRange& range, StepEditor& editor, const PlaybackClock& clock,
                    const SkeletonPanel& skeleton, QObject* parent);

    [[nodiscard]] bool isSettled() const { return !contactsJob_.isRunning(); }

    QAction* rename = nullptr;
    QAction* inPack = nullptr;
    QAction* startRange = nullptr;
    QAction* endRange = nullptr;
    QAction* wholeRange = nullptr;
    QAction* trim = nullptr;
    QAction* split = nullptr;
    QAction* looping = nullptr;
    QAction* closeLoop = nullptr;
    QAction* addEvent = nullptr;
    QAction* footEvents = nullptr;
    QAction* mirror = nullptr;
    QAction* dropSelected = nullptr;
    QAction* dropUnused = nullptr;
    QAction* chooseDropped = nullptr;

private:
    void makeRangeCommands(const PlaybackClock& clock);
    void makeClipCommands();
    void makeBoneCommands();
    [[nodiscard]] std::vector<std::string> selectedBones() const;
    void showClip();
    void showBones();
    void findContacts();
    void showContacts();

    Preparation& preparation_;
    ClipRange& range_;
    StepEditor& editor_;
    const SkeletonPanel& skeleton_;
    std::vector<std::string> unusedBones_;
    /// What those were found in. It keeps the address of its assets from being used again.
    std::shared_ptr<const Library> unusedIn_;
    std::optional<Digest> contactsOf_;
    std::optional<std::vector<ClipEvent>> contacts_;
    Job contactsJob_;
};

} // namespace posepress
