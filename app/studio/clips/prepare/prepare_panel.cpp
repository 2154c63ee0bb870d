#include "app/studio/clips/prepare/prepare_panel.h"

#include "app/document/clips/clip_document.h"
#include "app/document/clips/preparation.h"
#include "app/studio/clips/prepare/clip_range.h"
#include "app/studio/clips/prepare/prepare_commands.h"
#include "app/studio/clips/prepare/step_fields.h"
#include "app/studio/common/qt_strings.h"
#include "widgets/layouts.h"
#include "widgets/project/marks.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

#include <array>
#include <cmath>

namespace posepress {
namespace {

/// The choices ahead of the clips in the list of references.
enum AdditiveChoice : std::uint8_t { NotAdditive, RestPose, FirstClip };

QAbstractButton* controlFor(QAction* action) {
    QAbstractButton* button = action->isCheckable() ? static_cast<QAbstractButton*>(new QCheckBox) : new QPushButton;
    button->setObjectName(action->objectName());
    button->setFocusPolicy(Qt::TabFocus);
    const auto show = [button, action] {
        button->setText(action->iconText());
        button->setAccessibleName(action->text().remove('&'));
        button->setToolTip(action->toolTip());
        button->setEnabled(action->isEnabled());
        button->setChecked(action->isChecked());
    };
    show();
    QObject::connect(action, &QAction::changed, button, show);
    QObject::connect(button, &QAbstractButton::clicked, action, &QAction::trigger);
    return button;
}

QComboBox* makeNarrowList() {
    auto* box = new QComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setFocusPolicy(Qt::TabFocus);
    return box;
}

void fillList(QComboBox& box, const QStringList& choices) {
    bool isSame = box.count() == choices.size();
    for (int index = 0; isSame && index < box.count(); ++index)
        isSame = box.itemText(index) == choices[index];
    if (isSame)
        return;
    box.clear();
    box.addItems(choices);
}

QSpinBox* makeFrameBox(const char* id, const QString& name) {
    auto* box = new QSpinBox;
    box->setObjectName(id);
    box->setAccessibleName(name);
    box->setToolTip(name);
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box->setAlignment(Qt::AlignRight);
    box->setKeyboardTracking(false);
    box->setMinimumWidth(8 * box->fontMetrics().averageCharWidth());
    return box;
}

void showFrame(QSpinBox& box, std::size_t frame, std::size_t lastFrame) {
    const QSignalBlocker quiet(box);
    box.setMaximum(static_cast<int>(lastFrame));
    box.setValue(static_cast<int>(frame));
}

} // namespace

PreparePanel::PreparePanel(Preparation& preparation, ClipRange& range, const PrepareCommands& commands,
                           QAction* travelling)
    : SettingsForm(preparation.document(), 48), preparation_(preparation), range_(range), name_(new QLineEdit) {
    setStyleSheet("QPushButton { padding: 4px 6px; }");
    addName(commands);
    addRule();
    addRange(commands);
    addRule();
    addRootMotion(travelling);
    addRule();
    addControls(tr("Loop"), {controlFor(commands.looping), controlFor(commands.closeLoop)});
    addRule();
    addControls(tr("Events"), {controlFor(commands.addEvent)});
    addControls({}, {controlFor(commands.footEvents)});
    addRule();
    addAdditive();
    addRule();
    addControls(tr("Bones"), {controlFor(commands.dropUnused), controlFor(commands.chooseDropped)});
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void PreparePanel::beginRenaming() {
    ensureWidgetVisible(name_);
    name_->setFocus();
    name_->selectAll();
}

void PreparePanel::addControls(const QString& label, std::initializer_list<QWidget*> controls) {
    // Of two, the second lines up on the right. More than two are one group.
    const bool isGroup = controls.size() > 2 && qobject_cast<QCheckBox*>(*controls.begin());
    QWidget* row = rowOf(controls, isGroup ? *(controls.end() - 1) : *controls.begin());
    row->layout()->setSpacing(isGroup ? 12 : 4);
    form_->addRow(plainLabel(label, TextStyle::Muted), row);
}

void PreparePanel::follow(const std::function<void()>& show) {
    connect(&preparation_, &Preparation::changed, this, show);
}

void PreparePanel::addName(const PrepareCommands& commands) {
    addRow("clipName", tr("Clip"), name_, tr("The clip's name in the pack (F2)"));
    name_->setFocusPolicy(Qt::StrongFocus);
    QLabel* refusal = plainLabel({});
    refusal->setObjectName("nameRefusal");
    refusal->setWordWrap(true);
    setMarkColor(*refusal, Mark::OverLimit);
    form_->addRow(QString(), refusal);
    form_->setRowVisible(refusal, false);
    addControls({}, {controlFor(commands.inPack), controlFor(commands.mirror)});

    const auto show = [this] {
        name_->setText(toQString(preparation_.clip().name));
        name_->setCursorPosition(0);
    };
    connect(name_, &QLineEdit::editingFinished, this, [this, refusal, show] {
        if (!name_->isModified())
            return;
        name_->setModified(false);
        const QString name = name_->text().trimmed();
        const bool isNew = !name.isEmpty() && name.toStdString() != preparation_.clip().name;
        const bool isTaken = isNew && clipNames(*preparation_.document().library()).contains(name);
        refusal->setText(tr("Another clip is called %1.").arg(name));
        form_->setRowVisible(refusal, isTaken);
        if (isNew && !isTaken)
            preparation_.rename(name.toStdString());
        else
            show();
    });
    // So that Space plays again.
    connect(
        name_, &QLineEdit::returnPressed, this, [this] { setFocus(); }, Qt::QueuedConnection);
    follow([this, refusal, show] {
        form_->setRowVisible(refusal, false);
        if (!name_->isModified() || !name_->hasFocus())
            show();
    });
}

void PreparePanel::addRange(const PrepareCommands& commands) {
    QSpinBox* first = makeFrameBox("rangeFirst", tr("First frame of the range"));
    QSpinBox* last = makeFrameBox("rangeLast", tr("Last frame of the range"));
    QLabel* length = plainLabel({}, TextStyle::Muted);
    length->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    form_->addRow(plainLabel(tr("Range"), TextStyle::Muted),
                  rowOf({first, plainLabel(tr("to"), TextStyle::Muted), last, length}, length));
    addControls({}, {controlFor(commands.trim), controlFor(commands.split)});

    connect(first, &QSpinBox::valueChanged, this,
            [this](int frame) { range_.setFirst(static_cast<std::size_t>(frame)); });
    connect(last, &QSpinBox::valueChanged, this,
            [this](int frame) { range_.setLast(static_cast<std::size_t>(frame)); });
    connect(&range_, &ClipRange::changed, this, [this, first, last, length] {
        showFrame(*first, range_.frames().first, range_.lastFrame());
        showFrame(*last, range_.frames().last, range_.lastFrame());
        length->setText(tr("%1 s").arg(range_.secondsOf(range_.frames().last) - range_.fromSeconds(), 0, 'f', 2));
    });
}

void PreparePanel::addRootMotion(QAction* travelling) {
    QComboBox* bone = makeNarrowList();
    bone->setPlaceholderText(tr("From another step"));
    addRow("rootBone", tr("Root"), bone,
           tr("Root motion: this bone's travel goes into a track of its own, and the clip plays in place"));
    const auto makeBox = [](const char* id, const QString& text, const QString& meaning) {
        auto* box = new QCheckBox(text);
        box->setObjectName(id);
        box->setAccessibleName(meaning);
        box->setToolTip(meaning);
        box->setFocusPolicy(Qt::TabFocus);
        return box;
    };
    const std::array boxes{
        makeBox("rootX", "X", tr("Take the travel sideways")), makeBox("rootY", "Y", tr("Take the travel up and down")),
        makeBox("rootZ", "Z", tr("Take the travel forwards")), makeBox("rootYaw", tr("Turn"), tr("Take the heading")),
        makeBox("rootForAll", tr("All clips"), tr("Give every clip this root motion"))};
    addControls({}, {boxes[0], boxes[1], boxes[2], boxes[3]});
    addControls({}, {boxes[4], controlFor(travelling)});

    const auto apply = [this, bone, boxes] {
        const RootAxes axes{boxes[0]->isChecked(), boxes[1]->isChecked(), boxes[2]->isChecked(), boxes[3]->isChecked()};
        const bool isOn = bone->currentIndex() > 0 && axes != RootAxes{false, false, false, false};
        preparation_.edit(tr("Root Motion"), [isOn, name = bone->currentData().toString().toStdString(), axes,
                                              isForAll = boxes[4]->isChecked()](ClipSteps& steps) {
            isOn ? steps.setRootMotion(name, axes, isForAll) : steps.removeRootMotion();
        });
    };
    connect(bone, &QComboBox::activated, this, apply);
    for (const QCheckBox* box : boxes)
        connect(box, &QCheckBox::clicked, this, apply);
    follow([this, bone, boxes] {
        const Library& library = *preparation_.document().library();
        // A bone may be dropped once its travel has been taken.
        QStringList names = boneNames(library.assets().front().rig);
        const ClipSteps steps = preparation_.steps();
        const ExtractRootMotion* step = steps.rootMotion();
        if (step && !names.contains(toQString(step->bone)))
            names.prepend(toQString(step->bone));
        fillList(*bone, QStringList{tr("No root motion")} + names);
        for (int index = 1; index < bone->count(); ++index)
            bone->setItemData(index, bone->itemText(index));
        const bool isInherited = !step && !preparation_.clip().rootMotion.empty();
        bone->setEnabled(!isInherited);
        bone->setCurrentIndex(step ? bone->findData(toQString(step->bone)) : isInherited ? -1 : 0);
        const RootAxes axes = step ? step->axes : RootAxes();
        const std::array ticks{axes.x, axes.y, axes.z, axes.yaw, step && step->clips.empty()};
        for (std::size_t box = 0; box < boxes.size(); ++box) {
            boxes.at(box)->setChecked(ticks.at(box));
            boxes.at(box)->setEnabled(step != nullptr);
        }
    });
}

void PreparePanel::addAdditive() {
    QComboBox* reference = makeNarrowList();
    addRow("additiveTo", tr("Additive"), reference,
           tr("Store the clip as its difference from this. The panes show it applied to that."));
    auto* isPose = new QCheckBox(tr("Its pose at frame"));
    isPose->setObjectName("additiveIsPose");
    isPose->setToolTip(tr("Otherwise the two clips play side by side"));
    isPose->setFocusPolicy(Qt::TabFocus);
    QSpinBox* frame = makeFrameBox("additiveFrame", tr("Frame of the reference pose"));
    addControls({}, {isPose, frame});

    const auto fpsOf = [this](std::size_t clip) {
        const auto* rate = findStep<SetRate>(preparation_.document().project().recipe);
        return rate ? rate->fps : preparation_.document().library()->source(clip).fps;
    };
    const auto apply = [this, reference, isPose, frame, fpsOf] {
        const Library& library = *preparation_.document().library();
        const int choice = reference->currentIndex();
        std::optional<ClipRef> base;
        std::optional<double> poseSeconds;
        if (const auto clip = static_cast<std::size_t>(choice - FirstClip); choice >= FirstClip) {
            base = library.refOf(clip);
            // A clip minus the whole of itself is nothing.
            if (isPose->isChecked() || clip == preparation_.document().currentClip())
                poseSeconds = std::min(frame->value() / fpsOf(clip), library.source(clip).durationSeconds);
        }
        preparation_.edit(tr("Additive"), [choice, base, poseSeconds](ClipSteps& steps) {
            choice == NotAdditive ? steps.remove<MakeAdditive>() : steps.makeAdditive(base, poseSeconds);
        });
    };
    connect(reference, &QComboBox::activated, this, apply);
    connect(isPose, &QCheckBox::clicked, this, apply);
    connect(frame, &QSpinBox::valueChanged, this, apply);
    follow([this, reference, isPose, frame, fpsOf] {
        const Library& library = *preparation_.document().library();
        const std::optional<AdditiveReference>& additive = preparation_.clip().additive;
        const std::vector<std::size_t> base =
            additive && !additive->clipName.empty() ? library.find({additive->clipName}) : std::vector<std::size_t>();
        fillList(*reference, QStringList{tr("No"), tr("To the rest pose")} + clipNames(library));
        reference->setCurrentIndex(base.empty() ? int{additive ? RestPose : NotAdditive}
                                                : FirstClip + static_cast<int>(base.front()));
        reference->setEnabled(!additive || preparation_.steps().has<MakeAdditive>());
        isPose->setEnabled(reference->isEnabled() && !base.empty());
        isPose->setChecked(!base.empty() && additive->poseSeconds);
        frame->setEnabled(isPose->isEnabled() && isPose->isChecked());
        const auto frameAt = [&](double seconds) {
            return base.empty() ? 0 : static_cast<std::size_t>(std::llround(seconds * fpsOf(base.front())));
        };
        showFrame(*frame, frameAt(additive ? additive->poseSeconds.value_or(0) : 0),
                  frameAt(base.empty() ? 0 : library.source(base.front()).durationSeconds));
    });
}

} // namespace posepress
