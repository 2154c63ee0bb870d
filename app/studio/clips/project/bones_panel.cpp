#include "app/studio/clips/project/bones_panel.h"

#include "app/document/clips/clip_document.h"
#include "app/studio/clips/project/setting_sliders.h"
#include "app/studio/common/qt_strings.h"
#include "codec/analysis/mesh_shells.h"
#include "widgets/labels.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QPushButton>

#include <set>

namespace posepress {
namespace {

/// Bones override both codecs with fixed bits. Until they do, they show the chosen one's, or else smallest-three's.
const BitBudget& shownBits(const CompressionSettings& settings) {
    const auto bits = codecInfo(settings.codec).bits;
    return bits ? settings.*bits : settings.smallestThreeBits;
}

void changeBones(CompressionSettings& settings, const std::vector<std::string>& names,
                 const std::function<void(BoneOverride&)>& change) {
    for (const std::string& name : names) {
        BoneOverride bone = boneOverride(settings, name);
        change(bone);
        setBoneOverride(settings, std::move(bone));
    }
}

void showValue(BitsSlider& slider, int bits) {
    slider.setBits(bits);
}

void showValue(LogSlider& slider, double value) {
    slider.setValue(value);
}

auto editSignalOf(const BitsSlider& /*slider*/) {
    return &BitsSlider::bitsEdited;
}

auto editSignalOf(const LogSlider& /*slider*/) {
    return &LogSlider::valueEdited;
}

} // namespace

/// Shows as partly checked for mixed bones, but a click never makes it so.
class MixedCheckBox : public QCheckBox {
public:
    using QCheckBox::QCheckBox;

    void showShare(std::size_t count, std::size_t total) {
        setCheckState(count == 0 ? Qt::Unchecked : count == total ? Qt::Checked : Qt::PartiallyChecked);
    }

protected:
    void nextCheckState() override { setCheckState(checkState() == Qt::Checked ? Qt::Unchecked : Qt::Checked); }
};

BonesPanel::BonesPanel(ClipDocument& document, QWidget* parent)
    : QWidget(parent), document_(document), form_(new QFormLayout(this)), heading_(plainLabel({}, TextStyle::Strong)),
      withChildren_(new QCheckBox(tr("With children"))) {
    form_->setContentsMargins(10, 8, 10, 8);
    form_->setVerticalSpacing(7);
    form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    setStyleSheet("QCheckBox::indicator:indeterminate { background: palette(midlight); }");

    addSelection();
    addDistances();
    form_->addRow(plainLabel(tr("For the codecs with fixed bits"), TextStyle::Muted));
    addBits("bone-rotation", tr("Rotation"), &BoneOverride::rotationBits, &BitBudget::rotation);
    addBits("bone-translation", tr("Translation"), &BoneOverride::translationBits, &BitBudget::translation);
    addBits("bone-scale", tr("Scale"), &BoneOverride::scaleBits, &BitBudget::scale);
    addButtons();
    connect(&document, &ClipDocument::changed, this, &BonesPanel::refresh);
    connect(&document, &ClipDocument::scopedClipsChanged, this, &BonesPanel::refresh);
}

void BonesPanel::setSelection(std::vector<std::string> names) {
    selected_ = std::move(names);
    refresh();
}

void BonesPanel::addSelection() {
    heading_->setObjectName("editedBones");
    heading_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    heading_->setWordWrap(true);
    withChildren_->setObjectName("withChildren");
    withChildren_->setToolTip(tr("Also change every bone below the selected ones"));
    connect(withChildren_, &QCheckBox::toggled, this, &BonesPanel::refresh);
    auto* row = new QHBoxLayout;
    row->addWidget(heading_, 1);
    row->addWidget(withChildren_);
    form_->addRow(row);
    views_.emplace_back([this] {
        const std::vector<std::string>& names = bonesAndMorphs_;
        if (names.empty())
            heading_->setText(tr("Select a bone"));
        else if (names.size() == 1)
            heading_->setText(toQString(names.front()));
        else
            heading_->setText(tr("%1 and %2 more").arg(toQString(names.front()), QString::number(names.size() - 1)));
    });
}

void BonesPanel::addDistances() {
    LogSlider* tolerance = makeToleranceSlider();
    tolerance->setToolTip(tr("The error that these bones or morph targets may not pass. The adaptive codec holds it."));
    addRow<LogSlider, double>("bone-tolerance", tr("Tolerance"), tolerance, &BoneOverride::toleranceMm,
                              &CompressionSettings::toleranceMm, bonesAndMorphs_);
    LogSlider* shell = makeShellSlider();
    shell->setToolTip(tr("How far from these joints the shell points are: 200 cm for a hand that will hold a spear"));
    addRow<LogSlider, double>("bone-shell", tr("Shell"), shell, &BoneOverride::shellCm, &CompressionSettings::shellCm,
                              bones_);
}

void BonesPanel::addBits(const char* name, const QString& label, Setting<int> setting, int BitBudget::*channel) {
    addRow<BitsSlider, int>(
        name, label, makeBitsSlider(), setting,
        [channel](const CompressionSettings& settings) { return shownBits(settings).*channel; }, bones_);
}

template <typename Slider, typename Value>
void BonesPanel::addRow(const char* name, const QString& label, Slider* slider, Setting<Value> setting,
                        const std::function<Value(const CompressionSettings&)>& inherited,
                        const std::vector<std::string>& names) {
    auto* isOwn = new MixedCheckBox(label);
    isOwn->setObjectName(QString(name) + "-own");
    isOwn->setToolTip(tr("Checked, these bones have a value of their own"));
    slider->setObjectName(name);
    slider->setAccessibleName(label);
    isOwn->setMinimumHeight(slider->sizeHint().height());
    form_->addRow(isOwn, slider);

    const QString what = tr("Bone %1").arg(label);
    mergeDrags(*slider, document_);
    connect(slider, editSignalOf(*slider), this, [this, what, setting, &names](Value value) {
        editBones(what, names, [&](BoneOverride& bone) { bone.*setting = value; });
    });
    connect(isOwn, &QCheckBox::clicked, this, [this, what, setting, inherited, &names](bool isChecked) {
        document_.editSettings(what, [&](CompressionSettings& settings) {
            // Each clip's bones start from what they had in that clip.
            changeBones(settings, names, [&, start = inherited(settings)](BoneOverride& bone) {
                bone.*setting = isChecked ? std::optional((bone.*setting).value_or(start)) : std::nullopt;
            });
        });
    });
    views_.emplace_back([this, isOwn, slider, setting, inherited, &names] {
        std::set<Value> values;
        std::size_t ownCount = 0;
        for (const CompressionSettings& settings : document_.allScopedSettings()) {
            for (const std::string& bone : names) {
                const std::optional<Value> own = boneOverride(settings, bone).*setting;
                ownCount += own.has_value();
                values.insert(own.value_or(inherited(settings)));
            }
        }
        isOwn->showShare(ownCount, names.size() * document_.allScopedSettings().size());
        showValue(*slider, values.empty() ? inherited(document_.scopedSettings()) : *values.begin());
        if (values.size() > 1)
            slider->showMixed();
        isOwn->setEnabled(!names.empty());
        slider->setEnabled(!names.empty());
    });
}

void BonesPanel::addButtons() {
    const auto makeButton = [this](const char* name, const QString& text, std::function<void()> clicked) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QPushButton::clicked, this, std::move(clicked));
        return button;
    };
    QPushButton* clear = makeButton("clearBones", tr("Clear These"), [this] {
        editBones(tr("Clear Bone Settings"), bonesAndMorphs_, [](BoneOverride& bone) { bone = {bone.bone}; });
    });
    QPushButton* clearAll = makeButton("clearAllBones", {}, [this] {
        document_.editSettings(tr("Clear Bone Settings"), [](CompressionSettings& all) { all.bones.clear(); });
    });
    QPushButton* fromMesh =
        makeButton("meshShells", tr("Shell Distances from the Mesh"), [this] { takeShellsFromMesh(); });

    auto* row = new QHBoxLayout;
    row->setContentsMargins(0, 8, 0, 0);
    row->setSpacing(form_->verticalSpacing());
    row->addWidget(clear);
    row->addWidget(clearAll);
    form_->addRow(row);
    form_->addRow(fromMesh);
    views_.emplace_back([this, clear, clearAll, fromMesh] {
        std::set<std::string> withOwn;
        for (const CompressionSettings& settings : document_.allScopedSettings())
            std::ranges::transform(settings.bones, std::inserter(withOwn, withOwn.end()), &BoneOverride::bone);
        clear->setEnabled(
            std::ranges::any_of(bonesAndMorphs_, [&](const std::string& bone) { return withOwn.contains(bone); }));
        clearAll->setEnabled(!withOwn.empty());
        clearAll->setText(withOwn.empty() ? tr("Clear All") : tr("Clear All (%1)").arg(withOwn.size()));
        const bool hasMesh = !document_.library()->meshOf(document_.currentClip()).vertices.empty();
        fromMesh->setEnabled(hasMesh);
        fromMesh->setToolTip(hasMesh ? tr("For the shell measure: put each bone's points as far out as the skin that "
                                          "it carries.\nThe seen error covers the skin by itself.")
                                     : tr("This clip has no mesh. Borrow one under Sources."));
    });
}

void BonesPanel::editBones(const QString& what, const std::vector<std::string>& names,
                           const std::function<void(BoneOverride&)>& edit) {
    document_.editSettings(what, [&](CompressionSettings& settings) { changeBones(settings, names, edit); });
}

void BonesPanel::takeShellsFromMesh() {
    const Library& library = *document_.library();
    const std::size_t clip = document_.currentClip();
    document_.editSettings(tr("Shell Distances from the Mesh"), [&](CompressionSettings& settings) {
        settings = withMeshShells(settings, library.assetOf(clip).rig, library.meshOf(clip));
    });
}

void BonesPanel::findBones() {
    const std::set<std::string> selected(selected_.begin(), selected_.end());
    bones_.clear();
    std::vector<bool> isEdited;
    const Rig& rig = document_.library()->assetOf(document_.currentClip()).rig;
    for (const Bone& bone : rig.bones) {
        const bool isChild = bone.parent != noParent && isEdited[static_cast<std::size_t>(bone.parent)];
        isEdited.push_back(selected.contains(bone.name) || (isChild && withChildren_->isChecked()));
        if (isEdited.back())
            bones_.push_back(bone.name);
    }
    bonesAndMorphs_ = bones_;
    for (const MorphTarget& morph : rig.morphs) {
        if (selected.contains(morph.name) && std::ranges::count(bones_, morph.name) == 0)
            bonesAndMorphs_.push_back(morph.name);
    }
}

void BonesPanel::refresh() {
    if (!document_.isOpen())
        return;
    findBones();
    for (const std::function<void()>& view : views_)
        view();
}

} // namespace posepress
