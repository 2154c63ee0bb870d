#include "app/studio/database/database_settings_panel.h"

#include "app/studio/common/commands.h"
#include "app/studio/common/dialogs.h"
#include "app/studio/common/known_files.h"
#include "app/studio/common/qt_strings.h"
#include "app/studio/common/shared_controls.h"
#include "widgets/labels.h"
#include "widgets/layouts.h"
#include "widgets/override_box.h"
#include "widgets/text.h"

#include <QCheckBox>
#include <QMenu>
#include <QPushButton>

namespace posepress {
namespace {

using namespace database;

constexpr double leastPlantSpeed = 0.001;

/// It looks like a combo box, and a long text does not widen the panel.
QPushButton* makeChoiceButton(QMenu* menu) {
    auto* button = new QPushButton;
    button->setStyleSheet("QPushButton { text-align: left; padding: 4px 20px 4px 0; border-radius: 3px; }");
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    button->setFocusPolicy(Qt::TabFocus);
    button->setMenu(menu);
    return button;
}

void showChoice(QPushButton& button, const QString& text) {
    // A style sheet's left padding is ignored on a button with a menu.
    button.setText("  " + text);
}

QWidget* sideBySide(QWidget* wide, QWidget* narrow) {
    QSizePolicy policy = wide->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    wide->setSizePolicy(policy);
    return rowOf({wide, narrow}, wide);
}

} // namespace

DatabaseSettingsPanel::DatabaseSettingsPanel(DatabaseDocument& document)
    : SettingsForm(document, 56), document_(document) {

    addHeading(tr("Compression"));
    addQuality();
    addBound();
    addAutomatic(
        "window", tr("Window"), tr("The longest window. Shorter ones are cut where a cubic cannot follow the motion."),
        new CountSlider({minWindowFrames, 6, 8, 12, 16, 20, 24, 28, 32, 40, 48, 64, 96, 128, 192, maxWindowFrames},
                        tr(" frames")),
        &Settings::windowFrames, minWindowFrames);
    addAutomatic("threshold", tr("Threshold"),
                 tr("The RMS error that leaving out basis vectors may cost. A higher one keeps fewer."),
                 new LogSlider({0.1, 100}, {minThresholdMm, maxThresholdMm}, tr("mm")), &Settings::thresholdMm,
                 minThresholdMm);
    addAutomatic("clusters", tr("Clusters"), tr("How many groups of similar windows get a basis of their own"),
                 new CountSlider({1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, maxClusterCount}, {}),
                 &Settings::clusterCount, 1);
    addHeading(tr("Contacts"));
    addContacts();
    addAutomatic("plantSpeed", tr("Plant speed"), tr("A contact bone that is slower than this is planted"),
                 new LogSlider({0.01, 10}, {leastPlantSpeed, maxPlantSpeedMetresPerSecond}, tr("m/s")),
                 &Settings::plantSpeedMetresPerSecond, leastPlantSpeed);
    addWobble();
    addPlantsByHand();
    addHeading(tr("Sources"));
    addUnit();
    addUpAxis();
    addMesh();

    keepWide();
    connect(&document, &Document::sourceChanged, this, &DatabaseSettingsPanel::showProject);
    connect(&document, &Document::resultChanged, this, &DatabaseSettingsPanel::showProject);
}

void DatabaseSettingsPanel::setSelectedBone(std::optional<std::size_t> bone) {
    selectedBone_ = bone;
    showSelectedBone();
}

void DatabaseSettingsPanel::addQuality() {
    auto* slider = new LogSlider({0.5, 100}, {minRmsMm, maxRmsMm}, tr("mm"));
    prepare(*slider);
    QLabel* measure = plainLabel(tr("RMS"), TextStyle::Muted);
    measure->setFixedWidth(autoBoxWidth());
    slider->setAccessibleName(tr("Quality"));
    addRow("quality", tr("Quality"), sideBySide(slider, measure),
           tr("The RMS error to keep within, over all bones and frames. Less takes more bytes."));
    connect(slider, &LogSlider::valueEdited, this, [this](double rmsMm) {
        document_.edit(tr("Quality"), [rmsMm](DatabaseProject& project) { project.settings.rmsMm = rmsMm; });
    });
    bind([this, slider] { slider->setValue(document_.project().settings.rmsMm); });
}

void DatabaseSettingsPanel::addBound() {
    auto* slider = new LogSlider({2, 400}, {minBoundMm, maxBoundMm}, tr("mm"));
    prepare(*slider);
    slider->setAccessibleName(tr("Worst error"));
    QCheckBox* automatic = makeAutoBox("bound", tr("Keep it at %1 times the quality").arg(usualBoundPerRms));
    addRow("bound", tr("Worst error"), sideBySide(slider, automatic),
           tr("The error that no bone may pass in any frame. Less takes more bytes."));
    auto* bounds = new QCheckBox(tr("Bound the worst error"));
    bounds->setFocusPolicy(Qt::TabFocus);
    addRow("boundsWorst", {}, bounds, tr("Without a bound the pack is smaller, and single frames stray much further"));

    const auto change = [this](bool boundsWorst, std::optional<double> maxMm) {
        document_.edit(tr("Worst Error"), [&](DatabaseProject& project) {
            project.settings.boundsWorst = boundsWorst;
            project.settings.maxMm = maxMm;
        });
    };
    connect(slider, &LogSlider::valueEdited, this, [change](double maxMm) { change(true, maxMm); });
    connect(automatic, &QCheckBox::clicked, this, [this, change](bool isAutomatic) {
        change(true, isAutomatic ? std::nullopt : document_.project().settings.boundMm());
    });
    connect(bounds, &QCheckBox::clicked, this, [change](bool isOn) { change(isOn, std::nullopt); });
    bind([this, slider, automatic, bounds] {
        const Settings& settings = document_.project().settings;
        slider->setValue(settings.maxMm.value_or(usualBoundPerRms * settings.rmsMm));
        slider->setEnabled(settings.boundsWorst);
        automatic->setChecked(!settings.maxMm);
        automatic->setEnabled(settings.boundsWorst);
        bounds->setChecked(settings.boundsWorst);
    });
}

template <typename Slider, typename Value>
void DatabaseSettingsPanel::addAutomatic(const QString& id, const QString& label, const QString& toolTip,
                                         Slider* slider, std::optional<Value> Settings::*setting, Value least) {
    QCheckBox* automatic = makeAutoBox(id, tr("Let the encoder choose. The slider then shows its choice."));
    prepare(*slider);
    slider->setAccessibleName(label);
    addRow(id, label, sideBySide(slider, automatic), toolTip);

    // Nothing while the encoder has yet to choose.
    const auto inForce = [this, setting, least]() -> std::optional<Value> {
        const auto& result = document_.built().result;
        const std::optional<Value> byHand = document_.project().settings.*setting;
        if (byHand || !result)
            return byHand ? std::optional(std::max(*byHand, least)) : std::nullopt;
        return std::max(*(result->used.*setting), least);
    };
    const auto show = [this, slider, automatic, setting, inForce] {
        automatic->setChecked(!(document_.project().settings.*setting));
        const std::optional<Value> value = inForce();
        if (value)
            slider->setValue(*value);
        // Unseen until then, since any number would be wrong.
        slider->setVisible(value.has_value());
        automatic->setEnabled(value.has_value());
    };
    const auto change = [this, setting, label](std::optional<Value> value) {
        document_.edit(label, [&](DatabaseProject& project) { project.settings.*setting = value; });
    };
    connect(slider, &Slider::valueEdited, this, change);
    connect(automatic, &QCheckBox::clicked, this,
            [change, inForce](bool isAutomatic) { change(isAutomatic ? std::nullopt : inForce()); });
    bind(show);
}

void DatabaseSettingsPanel::addContacts() {
    auto* menu = new QMenu(this);
    menu->setObjectName("contactMenu");
    menu->setStyleSheet("QMenu { menu-scrollable: 1; }");
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillContactMenu(*menu); });
    toggleContact_ = makeAction({"toggleContact", tr("Selected Bone Is a &Contact"), {Qt::Key_K}}, this,
                                [this] { toggleContact(*selectedBone_); });
    toggleContact_->setCheckable(true);

    QPushButton* button = makeChoiceButton(menu);
    addRow("contacts", tr("Bones"), button, tr("The bones that are kept planted: at most one on each limb"));
    bind([this, button] {
        QStringList names;
        for (const std::string& name : contacts())
            names.append(plainButtonText(toQString(name)));
        const QString list = names.isEmpty() ? tr("None") : names.join(", ");
        showChoice(*button, document_.project().settings.contactBones ? list
                            : document_.built().result                ? tr("%1 (found)").arg(list)
                                                                      : tr("Automatic"));
        showSelectedBone();
    });
}

std::vector<std::string> DatabaseSettingsPanel::contacts() const {
    if (const auto& byHand = document_.project().settings.contactBones)
        return *byHand;
    const auto& result = document_.built().result;
    return result ? *result->used.contactBones : std::vector<std::string>();
}

const ContactChoice* DatabaseSettingsPanel::contactChoice(std::size_t bone) const {
    const DatabaseDocument::Built& built = document_.built();
    if (built.source != document_.source())
        return nullptr;
    const auto found = std::ranges::find(built.result->contactChoices, bone, &ContactChoice::bone);
    return found == built.result->contactChoices.end() ? nullptr : &*found;
}

void DatabaseSettingsPanel::fillContactMenu(QMenu& menu) {
    const auto add = [&](const QString& text, bool isChecked, const std::function<void()>& chosen) {
        QAction* action = menu.addAction(text, this, chosen);
        action->setCheckable(true);
        action->setChecked(isChecked);
    };
    using Names = std::optional<std::vector<std::string>>;
    menu.clear();
    for (const auto& choice :
         {std::pair{tr("Find Automatically"), Names()}, {tr("No Contacts"), Names(std::in_place)}}) {
        add(choice.first, document_.project().settings.contactBones == choice.second, [this, names = choice.second] {
            document_.edit(tr("Contact Bones"),
                           [&](DatabaseProject& project) { project.settings.contactBones = names; });
        });
    }
    menu.addSeparator();
    const std::vector<std::string> present = contacts();
    for (std::size_t bone = 0; bone < rig().bones.size(); ++bone) {
        const bool isContact = std::ranges::count(present, rig().bones[bone].name) > 0;
        if (isContact || contactChoice(bone))
            add(plainButtonText(toQString(rig().bones[bone].name)), isContact, [this, bone] { toggleContact(bone); });
    }
}

void DatabaseSettingsPanel::toggleContact(std::size_t bone) {
    const std::vector<Bone>& bones = rig().bones;
    if (bone >= bones.size())
        return;
    std::vector<std::string> names = contacts();
    if (std::erase(names, bones[bone].name) == 0) {
        // It takes the place of the contact that its limb has.
        for (const std::size_t rival : contactChoice(bone) ? contactChoice(bone)->rivals : std::vector<std::size_t>())
            std::erase(names, bones[rival].name);
        names.push_back(bones[bone].name);
    }
    document_.edit(tr("Contact Bones"), [&](DatabaseProject& project) { project.settings.contactBones = names; });
}

void DatabaseSettingsPanel::showSelectedBone() {
    const bool hasBone = document_.isOpen() && selectedBone_ && *selectedBone_ < rig().bones.size();
    toggleContact_->setChecked(hasBone && std::ranges::count(contacts(), rig().bones[*selectedBone_].name) > 0);
    toggleContact_->setEnabled(toggleContact_->isChecked() || (hasBone && contactChoice(*selectedBone_)));
}

void DatabaseSettingsPanel::addWobble() {
    auto* box = new QCheckBox(tr("Plant through wobbles"));
    box->setFocusPolicy(Qt::TabFocus);
    addRow("wobble", {}, box, tr("Keep a contact planted where noise in the capture shakes it, but it goes nowhere"));
    connect(box, &QCheckBox::clicked, this, [this](bool isOn) {
        document_.edit(tr("Plant Through Wobbles"), [isOn](DatabaseProject& project) {
            project.settings.wobbleSeconds = isOn ? usualWobbleSeconds : 0;
        });
    });
    bind([this, box] { box->setChecked(document_.project().settings.wobbleSeconds > 0); });
}

void DatabaseSettingsPanel::addPlantsByHand() {
    findAllPlants_ = makeAction({"findAllPlants", tr("Plant A&ll Motions Automatically")}, this, [this] {
        document_.edit(tr("Automatic Plants"), [](DatabaseProject& project) { project.settings.plants.clear(); });
    });
    QLabel* count = plainLabel({}, TextStyle::Muted);
    count->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* reset = new QToolButton;
    reset->setDefaultAction(findAllPlants_);
    reset->setFocusPolicy(Qt::TabFocus);
    findAllPlants_->setIconText(tr("Reset"));
    findAllPlants_->setToolTip(tr("Give up all stretches that were planted or lifted by hand"));
    addRow("plantsByHand", tr("By hand"), sideBySide(count, reset),
           tr("Drag in a contact's lane under the heatmap to plant or lift it"));
    bind([this, count, reset] {
        const std::size_t motionCount = document_.project().settings.plants.size();
        count->setText(motionCount > 0 ? tr("In %1").arg(formatCount(motionCount, tr("motion"), tr("motions")))
                                       : tr("Drag in a lane of the timeline"));
        findAllPlants_->setEnabled(motionCount > 0);
        reset->setVisible(motionCount > 0);
    });
}

void DatabaseSettingsPanel::addUnit() {
    OverrideBox* box = makeUnitBox();
    addRow("unit", tr("Unit"), box,
           tr("What one unit of the source files measures. Errors in millimetres depend on it."));
    connect(box, &OverrideBox::valueEdited, this, [this](std::optional<double> metresPerUnit) {
        document_.edit(tr("Unit"), [&](DatabaseProject& project) {
            for (Source& source : project.sources)
                source.metresPerUnit = metresPerUnit;
        });
    });
    bind([this, box] {
        const std::vector<Asset>& assets = document_.source()->outline().assets();
        const auto guessed = std::ranges::find(assets, UnitOrigin::Guessed, &Asset::unitOrigin);
        const std::optional<double> given = document_.project().sources.front().metresPerUnit;
        const QString found = guessed == assets.end() ? tr("As the files say")
                                                      : tr("%1 (guessed)").arg(box->labelOf(guessed->metresPerUnit));
        box->setValue(given, given ? tr("Automatic") : found);
    });
}

void DatabaseSettingsPanel::addUpAxis() {
    QComboBox* box = makeUpAxisBox([this](std::optional<UpAxis> up) {
        document_.edit(tr("Up Axis"), [&](DatabaseProject& project) {
            for (Source& source : project.sources)
                source.up = up;
        });
    });
    addRow("upAxis", tr("Up axis"), box, tr("Which axis of the source files points up. Contacts are found by it."));
    bind([this, box] { showUpAxis(*box, document_.source()->outline().assets().front()); });
}

void DatabaseSettingsPanel::addMesh() {
    const auto borrow = [this](const std::optional<Source>& lender) {
        document_.edit(tr("Borrowed Mesh"), [&](DatabaseProject& project) { project.meshSource = lender; });
    };
    borrowMesh_ = makeAction({"borrowMesh", tr("Borrow &Mesh…")}, this, [this, borrow] {
        const FileQuestion question{tr("Borrow Mesh"),
                                    toQString(document_.sourcePaths().front().parent_path().string()),
                                    {tr("3D files (%1)").arg(sourcePatterns().join(' ')), tr("All files (*)")}};
        askToOpen(this, question, OpenChoice::File,
                  [borrow](const QStringList& paths) { borrow(Source{absolutePaths(paths).front()}); });
    });
    returnMesh_ = makeAction({"returnMesh", tr("Stop Borrowing")}, this, [borrow] { borrow(std::nullopt); });
    auto* menu = new QMenu(this);
    menu->addActions(meshActions());

    QPushButton* button = makeChoiceButton(menu);
    addRow("mesh", tr("Mesh"), button,
           tr("Motions without a mesh can be shown and measured on that of another file, matched by bone names"));
    bind([this, button] {
        const auto hasMesh = [](const Asset& asset) { return !asset.mesh.vertices.empty(); };
        const std::vector<Asset>& assets = document_.source()->outline().assets();
        const std::optional<Source>& lender = document_.project().meshSource;
        showChoice(*button, lender                                 ? plainButtonText(fileNameOf(lender->path))
                            : std::ranges::any_of(assets, hasMesh) ? tr("From the sources")
                                                                   : tr("None"));
        borrowMesh_->setEnabled(!std::ranges::all_of(assets, hasMesh));
        returnMesh_->setEnabled(lender.has_value());
    });
}

void DatabaseSettingsPanel::addHeading(const QString& text) {
    QLabel* heading = plainLabel(text, TextStyle::Strong);
    heading->setContentsMargins(0, form_->rowCount() > 0 ? 6 : 0, 0, 0);
    form_->addRow(heading);
}

void DatabaseSettingsPanel::prepare(ValueSlider& slider) {
    slider.setWidestText(tr("256 frames"));
    mergeDrags(slider, document_);
}

QCheckBox* DatabaseSettingsPanel::makeAutoBox(const QString& id, const QString& toolTip) const {
    auto* automatic = new QCheckBox(tr("Auto"));
    automatic->setObjectName(id + "Auto");
    automatic->setToolTip(toolTip);
    automatic->setFocusPolicy(Qt::TabFocus);
    automatic->setFixedWidth(autoBoxWidth());
    return automatic;
}

int DatabaseSettingsPanel::autoBoxWidth() const {
    constexpr int indicatorPixels = 22;
    return fontMetrics().horizontalAdvance(tr("Auto")) + indicatorPixels;
}

} // namespace posepress
