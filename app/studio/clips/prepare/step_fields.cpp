#include "app/studio/clips/prepare/step_fields.h"

#include "app/studio/common/qt_strings.h"
#include "widgets/labels.h"
#include "widgets/layouts.h"
#include "widgets/prepare/check_list.h"
#include "widgets/prepare/pair_table.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLineEdit>

#include <cmath>

namespace posepress {
namespace {

/// Without the decimals that are zero, since most times are on a frame.
class FrameBox : public QDoubleSpinBox {
protected:
    [[nodiscard]] QString textFromValue(double value) const override {
        return locale().toString(value, 'g', 9).remove(locale().groupSeparator());
    }
};

QString labelOf(std::string_view key) {
    const std::pair<std::string_view, QString> labels[] = {
        {"from", QObject::tr("From frame")},   {"to", QObject::tr("To frame")},
        {"seconds", QObject::tr("At frame")},  {"x", QObject::tr("Sideways (X)")},
        {"y", QObject::tr("Up and down (Y)")}, {"z", QObject::tr("Forwards (Z)")},
        {"yaw", QObject::tr("Turning")}};
    for (const auto& [known, label] : labels) {
        if (known == key)
            return label;
    }
    QString label = toQString(key).replace('_', ' ');
    return label.replace(0, 1, label.front().toUpper());
}

/// Those that it gives, and then those that it leaves to be found by name.
QList<PairTable::Pair> pairsInForce(const MirrorClip& mirror, const Rig& rig) {
    std::vector<SidePair> pairs = mirror.pairs;
    const auto isGiven = [&](const std::string& name) {
        return std::ranges::any_of(mirror.pairs,
                                   [&](const SidePair& pair) { return pair.left == name || pair.right == name; });
    };
    for (const SidePair& pair : mirror.pairsByName ? findSidePairs(rig) : std::vector<SidePair>()) {
        if (!isGiven(pair.left) && !isGiven(pair.right))
            pairs.push_back(pair);
    }
    QList<PairTable::Pair> shown;
    for (const SidePair& pair : pairs)
        shown.append({toQString(pair.left), toQString(pair.right)});
    return shown;
}

QStringList meshNames(const Library& library) {
    QStringList names;
    for (std::size_t clip = 0; clip < library.clipCount(); ++clip) {
        for (const Submesh& submesh : library.meshOf(clip).submeshes)
            names.append(toQString(submesh.name));
    }
    names.removeDuplicates();
    return names;
}

} // namespace

QStringList clipNames(const Library& library) {
    QStringList names;
    for (std::size_t clip = 0; clip < library.clipCount(); ++clip)
        names.append(toQString(library.source(clip).name));
    return names;
}

QStringList boneNames(const Rig& rig) {
    QStringList names;
    for (const Bone& bone : rig.bones)
        names.append(toQString(bone.name));
    return names;
}

StepFields::StepFields(QFormLayout& form, std::shared_ptr<const Library> before, std::optional<double> forcedFps,
                       std::function<void()> edited)
    : form_(form), before_(std::move(before)), forcedFps_(forcedFps), edited_(std::move(edited)),
      timedClip_([] { return ClipRef(); }) {}

void StepFields::addRowsFor(Step& step) {
    std::visit(
        [this]<typename Kind>(Kind& each) {
            if constexpr (std::is_same_v<Kind, MirrorClip>) {
                (*this)("name", each.name);
                (*this)("clip", each.clip);
                addPairs(each);
            } else if constexpr (Kind::info.stage == Stage::Editing || Kind::info.stage == Stage::Choosing) {
                each.visitFields(*this);
            }
        },
        step);
}

void StepFields::addRow(const char* key, QWidget* control) {
    control->setObjectName(QString("field-") + key);
    control->setAccessibleName(labelOf(key));
    form_.addRow(plainLabel(labelOf(key), TextStyle::Muted), control);
}

void StepFields::addChoice(const char* key, const QStringList& choices, const QString& present,
                           const std::function<void(const QString&, int)>& chosen) {
    auto* box = new QComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setPlaceholderText(QObject::tr("%1 (missing)").arg(present));
    box->addItems(choices);
    box->setCurrentIndex(static_cast<int>(choices.indexOf(present)));
    addRow(key, box);
    QObject::connect(box, &QComboBox::activated, box, [box, chosen, edited = edited_](int index) {
        chosen(box->itemText(index), index);
        edited();
    });
}

void StepFields::addTime(const char* key, std::optional<double> seconds, const QString& withoutTime,
                         const std::function<void(std::optional<double>)>& chosen) {
    const auto fps = [library = before_, forced = forcedFps_, clip = timedClip_] {
        const std::vector<std::size_t> found = library->find(clip());
        return forced.value_or(library->source(found.empty() ? 0 : found.front()).fps);
    };
    auto* box = new FrameBox;
    box->setObjectName(QString("frame-") + key);
    box->setAccessibleName(labelOf(key));
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box->setKeyboardTracking(false);
    box->setRange(0, std::floor(latestStepSeconds * fps()));
    const std::vector<std::size_t> clips = before_->find(timedClip_());
    const bool isEnd = !seconds && std::string_view(key) == "to" && !clips.empty();
    box->setValue((isEnd ? before_->source(clips.front()).durationSeconds : seconds.value_or(0)) * fps());
    box->setEnabled(seconds.has_value());
    auto* none = new QCheckBox(withoutTime);
    none->setChecked(!seconds);
    addRow(key, rowOf({box, none}, box));
    none->setVisible(!withoutTime.isEmpty());

    const auto report = [box, none, fps, chosen, edited = edited_] {
        box->setEnabled(!none->isChecked());
        chosen(none->isChecked() ? std::nullopt : std::optional(std::min(box->value() / fps(), latestStepSeconds)));
        edited();
    };
    QObject::connect(box, &QDoubleSpinBox::valueChanged, box, report);
    QObject::connect(none, &QCheckBox::clicked, box, report);
}

void StepFields::addPairs(MirrorClip& mirror) {
    const Rig& rig = before_->assets().front().rig;
    QStringList names = boneNames(rig);
    for (const MorphTarget& morph : rig.morphs)
        names.append(toQString(morph.name));
    auto* table = new PairTable(names, pairsInForce(mirror, rig));
    form_.addRow(table);
    QObject::connect(table, &PairTable::edited, table, [table, &mirror, edited = edited_] {
        mirror.pairsByName = false;
        mirror.pairs.clear();
        for (const auto& [left, right] : table->pairs())
            mirror.pairs.push_back({left.toStdString(), right.toStdString()});
        edited();
    });
}

void StepFields::operator()(const char* key, std::string& text) {
    if (std::string_view(key) == "bone") {
        addChoice(key, boneNames(before_->assets().front().rig), toQString(text),
                  [&text](const QString& name, int /*index*/) { text = name.toStdString(); });
        return;
    }
    auto* line = new QLineEdit(toQString(text));
    addRow(key, line);
    line->selectAll();
    line->setFocus();
    QObject::connect(line, &QLineEdit::textEdited, line, [&text, edited = edited_](const QString& typed) {
        text = typed.trimmed().toStdString();
        edited();
    });
}

void StepFields::operator()(const char* key, bool& isOn) {
    auto* box = new QCheckBox(labelOf(key));
    box->setObjectName(QString("field-") + key);
    box->setChecked(isOn);
    form_.addRow(QString(), box);
    QObject::connect(box, &QCheckBox::clicked, box, [&isOn, edited = edited_](bool on) {
        isOn = on;
        edited();
    });
}

void StepFields::operator()(const char* key, double& seconds, double /*least*/, double /*most*/) {
    addTime(key, seconds, {}, [&seconds](std::optional<double> chosen) { seconds = chosen.value_or(0); });
}

void StepFields::operator()(const char* key, std::optional<double>& seconds, double /*least*/, double /*most*/) {
    addTime(key, seconds, std::string_view(key) == "to" ? QObject::tr("The end") : QObject::tr("Whole clip"),
            [&seconds](std::optional<double> chosen) { seconds = chosen; });
}

void StepFields::operator()(const char* key, ClipRef& clip) {
    timedClip_ = [&clip] { return clip; };
    const std::vector<std::size_t> found = before_->find(clip);
    addChoice(key, clipNames(*before_), toQString(found.size() == 1 ? before_->source(found.front()).name : clip.name),
              [&clip, library = before_](const QString& /*name*/, int index) {
                  clip = library->refOf(static_cast<std::size_t>(index));
              });
}

void StepFields::operator()(const char* key, std::optional<ClipRef>& clip) {
    timedClip_ = [&clip] { return clip.value_or(ClipRef()); };
    const QString rest = QObject::tr("The rest pose");
    addChoice(key, QStringList{rest} + clipNames(*before_), clip ? toQString(clip->name) : rest,
              [&clip, library = before_](const QString& /*name*/, int index) {
                  clip = index == 0 ? std::nullopt : std::optional(library->refOf(static_cast<std::size_t>(index - 1)));
              });
}

void StepFields::operator()(const char* key, std::vector<ClipRef>& clips) {
    QStringList ticked;
    for (const ClipRef& clip : clips) {
        const std::vector<std::size_t> found = before_->find(clip);
        ticked.append(toQString(found.size() == 1 ? before_->source(found.front()).name : clip.name));
    }
    auto* list = new CheckList(clipNames(*before_), ticked);
    addRow(key, list);
    form_.addRow(QString(), plainLabel(QObject::tr("None ticked means all."), TextStyle::Muted));
    QObject::connect(list, &CheckList::edited, list, [list, &clips, library = before_, edited = edited_] {
        clips.clear();
        for (const QString& name : list->ticked()) {
            const std::vector<std::size_t> found = library->find({name.toStdString()});
            clips.push_back(found.size() == 1 ? library->refOf(found.front()) : ClipRef{name.toStdString()});
        }
        edited();
    });
}

void StepFields::operator()(const char* key, std::vector<std::string>& names) {
    const bool isOfBones = std::string_view(key) == "bones";
    QHash<QString, QString> notes;
    for (const UnusedBone& bone : isOfBones ? findUnusedBones(*before_) : std::vector<UnusedBone>())
        notes[toQString(bone.name)] = bone.isSocket ? QObject::tr("socket") : QObject::tr("moves no vertex");
    auto* list = new CheckList(isOfBones ? boneNames(before_->assets().front().rig) : meshNames(*before_),
                               toQStrings(names), notes);
    list->setMinimumHeight(14 * list->fontMetrics().height());
    addRow(key, list);
    QObject::connect(list, &CheckList::edited, list, [list, &names, edited = edited_] {
        names.clear();
        for (const QString& name : list->ticked())
            names.push_back(name.toStdString());
        edited();
    });
}

} // namespace posepress
