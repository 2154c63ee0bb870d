#include "app/studio/clips/profiles/profile_dialog.h"

#include "app/studio/clips/prepare/step_fields.h"
#include "app/studio/common/qt_strings.h"
#include "codec/pipeline/clips/profiles/profile_files.h"
#include "widgets/labels.h"
#include "widgets/layouts.h"
#include "widgets/prepare/check_list.h"
#include "widgets/project/marks.h"
#include "widgets/trimmed_spin_box.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

#include <cmath>
#include <set>

namespace posepress {
namespace {

QDoubleSpinBox* makeNumberBox(double least, double most, const QString& unit, double value) {
    auto* box = new TrimmedSpinBox;
    box->setDecimals(qRound(-std::log10(least)));
    box->setRange(least, most);
    box->setSuffix(' ' + unit);
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    box->setValue(value);
    return box;
}

/// Gives the bones below this one its tick. The list ends with a row for each bone of the rig.
void tickBonesBelow(const Rig& rig, QListWidget& list, const QListWidgetItem& item) {
    const int firstRow = list.count() - static_cast<int>(rig.bones.size());
    std::set<int> family{list.row(&item) - firstRow};
    for (int bone = 0; bone < std::ssize(rig.bones); ++bone) {
        const int parent = rig.bones[static_cast<std::size_t>(bone)].parent;
        if (parent == noParent || !family.contains(parent))
            continue;
        family.insert(bone);
        list.item(firstRow + bone)->setCheckState(item.checkState());
    }
}

} // namespace

ProfileDialog::ProfileDialog(Profile start, ClipProject rest, const Library& library, Path settingsFile,
                             QWidget* parent)
    : QDialog(parent), profile_(std::move(start)), rest_(std::move(rest)), settingsFile_(std::move(settingsFile)),
      form_(new QFormLayout(new QWidget)), fault_(plainLabel({})) {
    form_->setContentsMargins(0, 0, 10, 0);
    form_->setVerticalSpacing(5);
    form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    addName();
    form_->addRow(plainLabel(tr("In place of the project's"), TextStyle::Strong));
    addOverrides(library);
    form_->addRow(plainLabel(tr("Files to write"), TextStyle::Strong));
    for (const ProfileFormat& format : profileFormats())
        addOutput(format.output);

    fault_->setObjectName("profileFault");
    fault_->setWordWrap(true);
    fault_->setMinimumHeight(2 * fontMetrics().height());
    setMarkColor(*fault_, Mark::OverLimit);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    accept_ = buttons->button(QDialogButtonBox::Ok);
    accept_->setObjectName("primary");
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* column = new QVBoxLayout(this);
    column->addWidget(rowOf({form_->parentWidget(), makeBones(library)}, form_->parentWidget()), 1);
    column->addWidget(rowOf({fault_, buttons}, fault_));
    constexpr int widthInCharacters = 104;
    resize(widthInCharacters * fontMetrics().averageCharWidth(), sizeHint().height());
    showState();
}

void ProfileDialog::addName() {
    auto* name = new QLineEdit(toQString(profile_.name));
    name->setObjectName("profileName");
    name->setAccessibleName(tr("Name"));
    name->selectAll();
    form_->addRow(tr("&Name"), name);
    connect(name, &QLineEdit::textChanged, this, [this](const QString& text) {
        profile_.name = text.trimmed().toStdString();
        showState();
    });
}

void ProfileDialog::addOverrides(const Library& library) {
    constexpr double bytesInKilobyte = 1000;
    constexpr std::size_t usualBudgetBytes = 100'000;
    auto* tolerance = makeNumberBox(minToleranceMm, maxToleranceMm, tr("mm"),
                                    profile_.toleranceMm.value_or(rest_.settings.toleranceMm));
    tolerance->setToolTip(tr("With the adaptive codec. Clips and bones keep tolerances of their own."));
    addOverride("profileTolerance", tr("&Tolerance"), tolerance, profile_.toleranceMm.has_value(),
                [this](std::optional<double> toleranceMm) { profile_.toleranceMm = toleranceMm; });

    const std::size_t bytes = profile_.budgetBytes.value_or(rest_.budgetBytes.value_or(usualBudgetBytes));
    auto* budget = makeNumberBox(1 / bytesInKilobyte, 1e12, tr("KB"), static_cast<double>(bytes) / bytesInKilobyte);
    budget->setToolTip(tr("The pack gets the least error that fits. A tolerance, if checked, stays while it fits."));
    addOverride("profileBudget", tr("&Budget"), budget, profile_.budgetBytes.has_value(),
                [this](std::optional<double> kilobytes) {
                    profile_.budgetBytes.reset();
                    if (kilobytes)
                        profile_.budgetBytes = static_cast<std::size_t>(std::llround(*kilobytes * bytesInKilobyte));
                });

    auto* rate = makeNumberBox(limits::minFps, limits::maxFps, tr("fps"),
                               profile_.fps.value_or(library.forcedFps(0).value_or(library.source(0).fps)));
    rate->setToolTip(tr("What a lower rate loses counts in the table's error"));
    addOverride("profileRate", tr("Sample &rate"), rate, profile_.fps.has_value(),
                [this](std::optional<double> fps) { profile_.fps = fps; });
}

void ProfileDialog::addOverride(const char* id, const QString& label, QDoubleSpinBox* number, bool isOwn,
                                const std::function<void(std::optional<double>)>& take) {
    auto* box = new QCheckBox(label);
    box->setObjectName(QString(id) + "-own");
    box->setToolTip(number->toolTip());
    box->setChecked(isOwn);
    box->setMinimumHeight(number->sizeHint().height());
    number->setObjectName(id);
    number->setAccessibleName(QString(label).remove('&'));
    number->setEnabled(isOwn);
    form_->addRow(box, number);
    const auto update = [this, box, number, take] {
        number->setEnabled(box->isChecked());
        take(box->isChecked() ? std::optional(number->value()) : std::nullopt);
        showState();
    };
    connect(box, &QCheckBox::toggled, this, update);
    connect(number, &QDoubleSpinBox::valueChanged, this, update);
}

void ProfileDialog::addOutput(ProfileOutput output) {
    const QString title = toQString(formatOf(output).title);
    const Path folder = settingsFile_.parent_path();
    auto* box = new QCheckBox(title);
    auto* path = paths_[output] = new QLineEdit;
    path->setObjectName("profileOutput-" + toQString(nameOf(output)));
    path->setAccessibleName(tr("%1: file").arg(title));
    path->setToolTip(tr("Leave it empty for the usual name, or type a path from the project's folder"));
    box->setObjectName(path->objectName() + "-own");
    box->setChecked(profile_.outputs.contains(output));
    box->setMinimumHeight(path->sizeHint().height());
    if (const std::optional<Path> own = box->isChecked() ? profile_.outputs.at(output) : std::nullopt)
        path->setText(toQString(own->lexically_proximate(folder).string()));
    form_->addRow(box, path);
    const auto update = [this, output, box, path, folder] {
        const std::string typed = path->text().trimmed().replace('\\', '/').toStdString();
        if (box->isChecked())
            profile_.outputs[output] =
                typed.empty() ? std::nullopt : std::optional((folder / typed).lexically_normal());
        else
            profile_.outputs.erase(output);
        showState();
    };
    connect(box, &QCheckBox::toggled, this, update);
    connect(path, &QLineEdit::textChanged, this, update);
}

QWidget* ProfileDialog::makeBones(const Library& library) {
    const Rig& rig = library.assets().front().rig;
    QHash<QString, QString> notes;
    for (const UnusedBone& bone : findUnusedBones(library))
        notes[toQString(bone.name)] = bone.isSocket ? tr("socket") : tr("no skin");
    auto* list = new CheckList(boneNames(rig), toQStrings(profile_.droppedBones), notes);
    list->setObjectName("profileBones");
    list->setAccessibleName(tr("Bones to drop"));
    auto* withChildren = new QCheckBox(tr("With &children"));
    withChildren->setObjectName("profileChildren");
    withChildren->setToolTip(tr("A tick also goes to every bone below that one"));
    withChildren->setChecked(true);
    QLabel* heading = plainLabel({}, TextStyle::Strong);
    const auto showCount = [this, heading] {
        const std::size_t count = profile_.droppedBones.size();
        heading->setText(count == 0 ? tr("Bones to drop") : tr("Bones to drop: %1").arg(count));
    };
    showCount();
    connect(list, &QListWidget::itemChanged, this,
            [this, list, withChildren, rig, showCount](const QListWidgetItem* item) {
                const QSignalBlocker quiet(list);
                if (withChildren->isChecked())
                    tickBonesBelow(rig, *list, *item);
                profile_.droppedBones.clear();
                for (const QString& name : list->ticked())
                    profile_.droppedBones.push_back(name.toStdString());
                showCount();
            });
    QWidget* column = stacked(rowOf({heading, withChildren}, heading), list);
    column->layout()->setSpacing(form_->verticalSpacing());
    return column;
}

QString ProfileDialog::fault() const {
    // What is wrong among the others must not keep this one from being mended.
    std::vector<Profile> together;
    const auto join = [&](const Profile& profile) {
        try {
            together.push_back(profile);
            std::ignore = requireProfilePaths(together, settingsFile_);
            return QString();
        } catch (const Error& error) {
            together.pop_back();
            return toQString(error.what()).remove(toQString((settingsFile_.parent_path() / "").string()));
        }
    };
    try {
        validate(profile_, rest_.profiles);
    } catch (const Error& error) {
        return toQString(error.what());
    }
    std::ranges::for_each(rest_.profiles, join);
    return join(profile_);
}

void ProfileDialog::showState() {
    for (const auto& [output, path] : paths_) {
        path->setEnabled(profile_.outputs.contains(output));
        path->setPlaceholderText(fileNameOf(usualPathOf(output, profile_.name, settingsFile_)));
    }
    const QString cause = fault();
    fault_->setText(cause.left(1).toUpper() + cause.mid(1));
    accept_->setEnabled(cause.isEmpty());
}

} // namespace posepress
