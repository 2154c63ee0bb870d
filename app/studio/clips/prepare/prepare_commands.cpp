#include "app/studio/clips/prepare/prepare_commands.h"

#include "app/document/clips/clip_document.h"
#include "app/document/clips/preparation.h"
#include "app/document/common/playback_clock.h"
#include "app/studio/clips/prepare/clip_range.h"
#include "app/studio/clips/prepare/step_editor.h"
#include "app/studio/clips/project/skeleton_panel.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/qt_strings.h"
#include "widgets/text.h"

namespace posepress {
namespace {

/// A state that the clip has from elsewhere cannot be switched here.
void showState(QAction& toggle, bool isOn, bool canSwitch, const QString& meaning, const QString& whyNot) {
    toggle.setChecked(isOn);
    toggle.setEnabled(canSwitch);
    toggle.setToolTip(canSwitch ? meaning : whyNot);
}

} // namespace

PrepareCommands::PrepareCommands(Preparation& preparation, ClipRange& range, StepEditor& editor,
                                 const PlaybackClock& clock, const SkeletonPanel& skeleton, QObject* parent)
    : QObject(parent), preparation_(preparation), range_(range), editor_(editor), skeleton_(skeleton) {
    makeRangeCommands(clock);
    makeClipCommands();
    makeBoneCommands();
    connect(&preparation, &Preparation::changed, this, [this] {
        showClip();
        showBones();
        findContacts();
        showContacts();
    });
    connect(&skeleton, &SkeletonTree::selectedRowsChanged, this,
            [this] { dropSelected->setEnabled(!selectedBones().empty()); });
    connect(&range, &ClipRange::changed, this, [this] {
        trim->setEnabled(!range_.isWhole());
        wholeRange->setEnabled(!range_.isWhole());
        split->setEnabled(range_.lastFrame() > 0);
    });
}

void PrepareCommands::makeRangeCommands(const PlaybackClock& clock) {
    startRange = makeAction({"startRange", tr("&Start Range at Playhead"), {Qt::Key_I}}, this,
                            [this, &clock] { range_.setFirst(clock.playhead().frame); });
    endRange = makeAction({"endRange", tr("E&nd Range at Playhead"), {Qt::Key_O}}, this,
                          [this, &clock] { range_.setLast(clock.playhead().frame); });
    wholeRange = makeAction({"wholeRange", tr("Reset Ran&ge"), {Qt::Key_U}}, this, [this] { range_.reset(); });
    trim = makeAction(
        {"trim", tr("&Trim to Range"), {Qt::CTRL | Qt::Key_T}, std::nullopt, tr("Keep only the frames of the range")},
        this, [this] {
            preparation_.edit(tr("Trim"), [from = range_.fromSeconds(), to = range_.toSeconds()](ClipSteps& steps) {
                steps.trim(from, to);
            });
            range_.reset();
        });
    trim->setIconText(tr("Trim"));
    const QString splitting = tr("Make a named clip of the range. The whole take then stays out of the pack");
    split = makeAction(
        {"split", tr("New &Clip from Range…"), {Qt::CTRL | Qt::Key_K}, std::nullopt, splitting}, this, [this] {
            editor_.add(splitOfCurrent(preparation_.document(), range_.fromSeconds(), range_.toSeconds()),
                        [this, end = range_.frames().last] {
                            // The next part most often begins where this one ends.
                            range_.setFrames({end < range_.lastFrame() ? end : 0, range_.lastFrame()});
                        });
        });
    split->setIconText(tr("New Clip…"));
}

void PrepareCommands::makeClipCommands() {
    rename = makeAction({"renameClip", tr("&Rename Clip"), {Qt::Key_F2}}, this);
    inPack = makeToggle({"inPack", tr("In the &Pack")}, Qt::Checked, this, [this](bool isIn) {
        preparation_.edit(isIn ? tr("Put Back") : tr("Leave Out"),
                          [isIn](ClipSteps& steps) { isIn ? steps.remove<LeaveOutClip>() : steps.leaveOut(); });
    });
    inPack->setIconText(tr("In the pack"));
    looping = makeToggle({"looping", tr("&Looping")}, Qt::Unchecked, this, [this](bool loops) {
        preparation_.edit(tr("Looping"), [loops](ClipSteps& steps) {
            if (loops)
                return steps.markLooping();
            steps.remove<MarkLooping>();
            steps.remove<CloseLoop>();
        });
    });
    closeLoop = makeToggle({"closeLoop", tr("Cl&ose the Loop")}, Qt::Unchecked, this, [this](bool closes) {
        preparation_.edit(tr("Close Loop"),
                          [closes](ClipSteps& steps) { closes ? steps.closeLoop() : steps.remove<CloseLoop>(); });
    });
    closeLoop->setIconText(tr("Close the gap"));
    closeLoop->setToolTip(tr("Make the clip end as it begins, by spreading the difference over its length"));
    addEvent = makeAction({"addEvent", tr("Add &Event at Playhead"), {Qt::Key_E}}, this);
    addEvent->setIconText(tr("Add at Playhead"));
    footEvents = makeToggle({"footEvents", tr("&Foot Contacts as Events")}, Qt::Unchecked, this, [this](bool adds) {
        preparation_.edit(tr("Foot Contacts"),
                          [adds, contacts = contacts_.value_or(std::vector<ClipEvent>())](ClipSteps& steps) {
                              adds ? steps.addFootEvents() : steps.removeFootEvents(contacts);
                          });
    });
    mirror = makeAction({"mirror", tr("&Mirror…"), {}, std::nullopt, tr("Add a clip with left and right swapped")},
                        this, [this] { editor_.add(mirrorOfCurrent(preparation_.document())); });
    mirror->setIconText(tr("Mirror…"));
}

void PrepareCommands::makeBoneCommands() {
    dropSelected = makeAction({"dropSelectedBones", tr("&Drop Selected Bones"), {}}, this,
                              [this] { preparation_.add(DropBones{selectedBones()}); });
    dropSelected->setEnabled(false);
    dropUnused = makeAction({"dropUnusedBones", tr("Drop &Unused Bones")}, this, [this] {
        preparation_.add(DropBones{unusedBones_});
        dropUnused->setEnabled(false);
    });
    const QString choosing = tr("Choose bones to drop from all clips. Their children keep their motion.");
    chooseDropped = makeAction({"chooseDroppedBones", tr("Drop &Bones…"), {}, std::nullopt, choosing}, this, [this] {
        const std::vector<std::string> selected = selectedBones();
        editor_.add(DropBones{selected.empty() ? unusedBones_ : selected});
    });
    chooseDropped->setIconText(tr("Choose…"));
}

std::vector<std::string> PrepareCommands::selectedBones() const {
    std::vector<std::string> names = skeleton_.selectedNames();
    std::erase_if(names, [this](const std::string& name) {
        return std::ranges::count(preparation_.document().library()->assets().front().rig.bones, name, &Bone::name) ==
               0;
    });
    return names;
}

void PrepareCommands::showClip() {
    const ClipDocument& document = preparation_.document();
    const ClipSteps steps = preparation_.steps();
    const bool isPacked = std::ranges::count(document.plan().clips, document.currentClip()) > 0;
    showState(*inPack, isPacked, isPacked || steps.has<LeaveOutClip>(),
              tr("A clip that is left out can still be split, mirrored and used as a reference"),
              steps.has<SplitClip>() ? tr("Its parts are in the pack in its place")
                                     : tr("The recipe's list of clips leaves it out"));
    const bool loops = preparation_.clip().isLooping;
    showState(*looping, loops, !loops || steps.has<MarkLooping>() || steps.has<CloseLoop>(),
              tr("Mark the clip as looping in the pack"), tr("It loops because the clip that it is made from does"));
    closeLoop->setChecked(steps.isClosed());
}

void PrepareCommands::showBones() {
    const std::shared_ptr<const Library>& library = preparation_.document().library();
    if (!unusedIn_ || &unusedIn_->assets() != &library->assets() || &unusedIn_->meshOf(0) != &library->meshOf(0)) {
        unusedIn_ = library;
        unusedBones_.clear();
        for (const UnusedBone& bone : findUnusedBones(*library)) {
            if (!bone.isSocket)
                unusedBones_.push_back(bone.name);
        }
    }
    QStringList names;
    for (const std::string& name : unusedBones_)
        names.append(toQString(name));
    dropUnused->setEnabled(!names.isEmpty());
    dropUnused->setIconText(names.isEmpty() ? tr("None Unused") : tr("Drop %1 Unused").arg(names.size()));
    dropUnused->setToolTip(plainToolTip(
        names.isEmpty() ? tr("No bone but sockets is known to move no vertex")
                        : tr("These move no vertex. Sockets stay, unless you choose them.\n%1").arg(names.join('\n'))));
}

void PrepareCommands::findContacts() {
    const std::shared_ptr<const Library>& library = preparation_.document().library();
    const std::size_t clip = preparation_.document().currentClip();
    if (std::exchange(contactsOf_, library->digestOf(clip)) == library->digestOf(clip))
        return;
    contacts_.reset();
    contactsJob_.start(
        tr("Finding foot contacts"),
        [library, clip](const Work& /*work*/) {
            return findFootContacts(library->assetOf(clip).rig, library->source(clip));
        },
        [this](std::vector<ClipEvent> contacts) {
            contacts_ = std::move(contacts);
            if (preparation_.isCurrent())
                showContacts();
        });
}

void PrepareCommands::showContacts() {
    const std::vector<ClipEvent> contacts = contacts_.value_or(std::vector<ClipEvent>());
    const bool isOwn = preparation_.steps().has<AddFootEvents>();
    const bool isInherited = !isOwn && std::ranges::any_of(contacts, [this](const ClipEvent& contact) {
        return std::ranges::count(preparation_.clip().events, contact.name, &ClipEvent::name) > 0;
    });
    showState(*footEvents, isOwn || isInherited, isOwn || (!isInherited && !contacts.empty()),
              tr("Add an event wherever a foot lands or lifts"),
              isInherited ? tr("It has them from another step of the recipe")
                          : tr("No foot lands or lifts in this clip"));
    footEvents->setIconText(contacts.empty() ? tr("Foot contacts")
                                             : tr("Foot contacts (%1 found)").arg(contacts.size()));
}

} // namespace posepress
