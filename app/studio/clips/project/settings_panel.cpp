#include "app/studio/clips/project/settings_panel.h"

#include "app/document/clips/clip_document.h"
#include "app/studio/clips/project/setting_sliders.h"
#include "app/studio/common/qt_strings.h"
#include "app/studio/common/shared_controls.h"
#include "codec/clip/input_limits.h"
#include "codec/skeletal/codecs.h"
#include "codec/skeletal/presets.h"
#include "widgets/labels.h"
#include "widgets/override_box.h"
#include "widgets/project/marks.h"
#include "widgets/text.h"

#include <QCheckBox>
#include <QHBoxLayout>

namespace posepress {
namespace {

/// Whether the clips that are being edited differ in a value.
template <typename Value>
bool isMixed(const ClipDocument& document, const Value& valueOf) {
    return std::ranges::any_of(document.allScopedSettings(), [&](const CompressionSettings& settings) {
        return std::invoke(valueOf, settings) != std::invoke(valueOf, document.scopedSettings());
    });
}

} // namespace

SettingsPanel::SettingsPanel(ClipDocument& document) : SettingsForm(document, 48), document_(document) {
    form_->setVerticalSpacing(2);

    addPresets();
    for (const CodecInfo& codec : codecs())
        addCodec(codec);
    addGlb();
    addRule();
    addMeasure();
    addShell();
    addSampleRate();
    addUnit();
    addUpAxis();
    addStillTracks();

    // Otherwise the longest item of any list would take its width from the viewport.
    constexpr int narrowestControlInCharacters = 26;
    for (QWidget* control : findChildren<QWidget*>()) {
        if (qobject_cast<QComboBox*>(control) || qobject_cast<ValueSlider*>(control))
            control->setMinimumWidth(narrowestControlInCharacters * fontMetrics().averageCharWidth());
    }
    keepWide();
    connect(&document, &ClipDocument::scopedClipsChanged, this, [this] { showProject(); });
}

void SettingsPanel::offerUnits() {
    auto* units = findChild<OverrideBox*>("unit");
    ensureWidgetVisible(units);
    units->showPopup();
}

void SettingsPanel::addPresets() {
    auto* box = new QComboBox;
    box->setPlaceholderText(tr("None"));
    for (const Preset& preset : presets()) {
        box->addItem(toQString(preset.name));
        box->setItemData(box->count() - 1, plainToolTip(toQString(preset.summary)), Qt::ToolTipRole);
    }
    addRow("preset", tr("Preset"), box, tr("Chooses a codec and sets its bits to a classic layout"));

    connect(box, &QComboBox::activated, this, [this](int index) {
        document_.editSettings(tr("Preset"), [index](CompressionSettings& settings) {
            settings = withPreset(settings, presets()[static_cast<std::size_t>(index)]);
        });
    });
    bind([this, box] {
        const auto inForce = std::find_if(presets().begin(), presets().end(), [this](const Preset& preset) {
            return std::ranges::all_of(document_.allScopedSettings(), [&](const CompressionSettings& settings) {
                return withPreset(settings, preset) == settings;
            });
        });
        box->setCurrentIndex(inForce == presets().end() ? -1 : static_cast<int>(inForce - presets().begin()));
    });
}

void SettingsPanel::addCodec(const CodecInfo& codec) {
    addRule();
    addMethod(
        toQString(codec.name), toQString(codec.title), plainToolTip(toQString(codec.summary)),
        [this, &codec] { document_.chooseCodec(codec.codec); },
        [this, &codec] { return document_.scopedSettings().codec == codec.codec; });

    if (codec.usesTolerance)
        addTolerance(codec);
    if (!codec.bits)
        return;
    addBits(codec, &BitBudget::rotation, "-rotation", tr("Rotation"));
    addFinerBones(codec);
    addBits(codec, &BitBudget::translation, "-translation", tr("Translation"));
    addBits(codec, &BitBudget::scale, "-scale", tr("Scale"));
    ValueSlider* weights = addBits(codec, &BitBudget::weight, "-weight", tr("Morphs"));
    bind([this, weights] {
        form_->setRowVisible(weights, !document_.library()->assetOf(document_.currentClip()).rig.morphs.empty());
    });
}

void SettingsPanel::addFinerBones(const CodecInfo& codec) {
    QLabel* note = plainLabel({}, TextStyle::Muted);
    note->setObjectName(toQString(codec.name) + "-finerBones");
    note->setToolTip(tr("A budget's spare bytes, spent on the bones that move the most of the body. "
                        "Moving the rotation slider takes them away."));
    form_->addRow(QString(), note);
    bind([this, note, &codec] {
        const int count = (document_.scopedSettings().*codec.bits).finerBones;
        note->setText(count == 1 ? tr("+1 bit on 1 bone") : tr("+1 bit on %1 bones").arg(count));
        form_->setRowVisible(note, count > 0);
    });
}

ValueSlider* SettingsPanel::addBits(const CodecInfo& codec, int BitBudget::*channel, const char* id,
                                    const QString& label) {
    auto* slider = makeBitsSlider();
    addRow(toQString(codec.name) + id, label, slider, tr("Bits for each component. The last stop keeps plain floats."));
    connect(slider, &BitsSlider::bitsEdited, this, [this, &codec, channel, label](int bits) {
        document_.editSettings(tr("%1 Bits").arg(label), [&](CompressionSettings& settings) {
            (settings.*codec.bits).*channel = bits;
            if (channel == &BitBudget::rotation)
                (settings.*codec.bits).finerBones = 0;
            takeCodecOfSlider(codec, settings);
        });
    });
    bind([this, slider, &codec, channel] {
        const auto bitsOf = [&](const CompressionSettings& settings) { return (settings.*codec.bits).*channel; };
        slider->setBits(bitsOf(document_.scopedSettings()));
        if (isMixed(document_, bitsOf))
            slider->showMixed();
    });
    markWhereOwn(slider, [&codec](const ClipOverride& own) {
        return (codec.codec == Codec::Quantized ? own.quantizedBits : own.smallestThreeBits).has_value();
    });
    return slider;
}

void SettingsPanel::addTolerance(const CodecInfo& codec) {
    auto* slider = makeToleranceSlider();
    addRow(toQString(codec.name) + "-tolerance", tr("Tolerance"), slider,
           tr("The error that nothing may pass, by the measure below"));
    connect(slider, &LogSlider::valueEdited, this, [this, &codec](double toleranceMm) {
        document_.editSettings(tr("Tolerance"), [&](CompressionSettings& settings) {
            settings.toleranceMm = toleranceMm;
            takeCodecOfSlider(codec, settings);
        });
    });
    bind([this, slider] {
        slider->setValue(document_.scopedSettings().toleranceMm);
        if (isMixed(document_, &CompressionSettings::toleranceMm))
            slider->showMixed();
    });
    markWhereOwn(slider, [](const ClipOverride& own) { return own.toleranceMm.has_value(); });
}

void SettingsPanel::addGlb() {
    auto* preview = new QCheckBox(tr("Preview"));
    preview->setObjectName("glb-preview");
    preview->setToolTip(tr("Show a standard GLB at this tolerance beside the codecs"));
    auto* meshopt = new QCheckBox(tr("Meshopt"));
    meshopt->setObjectName("glb-meshopt");
    meshopt->setToolTip(tr("Store its keys with EXT_meshopt_compression, which the engine must then be able to read"));
    auto* both = new QHBoxLayout(new QWidget);
    both->setContentsMargins({});
    both->addWidget(preview);
    both->addWidget(meshopt, 1);
    addRow("glb", tr("GLB"), both->parentWidget(),
           tr("For any engine, in place of a pack: File > Export Standard GLB"));

    connect(preview, &QCheckBox::clicked, &document_, &ClipDocument::setGlbPreviewed);
    connect(meshopt, &QCheckBox::clicked, this, [this](bool isUsed) {
        document_.edit(tr("Meshopt"), [isUsed](ClipProject& project) { project.glb.usesMeshopt = isUsed; });
    });
    bind([this, preview, meshopt] {
        preview->setChecked(document_.previewsGlb());
        meshopt->setChecked(document_.project().glb.usesMeshopt);
    });
}

void SettingsPanel::addMeasure() {
    auto* box = new QComboBox;
    // In the order of Measure.
    box->addItems({tr("Seen: skin, at any time"), tr("Shell: joints, at frames")});
    addRow("measure", tr("Measure"), box,
           tr("What errors and tolerances stand for, in all clips.\nSeen: the skin and props against the source's own "
              "curves, at any time.\nShell: three points around each joint, at whole frames."));
    connect(box, &QComboBox::activated, this,
            [this](int index) { document_.chooseMeasure(static_cast<Measure>(index)); });
    bind([this, box] { box->setCurrentIndex(static_cast<int>(document_.settings().measure)); });
}

void SettingsPanel::addShell() {
    auto* slider = makeShellSlider();
    addRow("shell", tr("Shell"), slider,
           tr("How far from each joint the shell points are. The seen error counts the skin as well."));
    connect(slider, &LogSlider::valueEdited, this, [this](double shellCm) {
        document_.editSettings(tr("Shell Distance"),
                               [&](CompressionSettings& settings) { settings.shellCm = shellCm; });
    });
    bind([this, slider] {
        slider->setValue(document_.scopedSettings().shellCm);
        if (isMixed(document_, &CompressionSettings::shellCm))
            slider->showMixed();
    });
    markWhereOwn(slider, [](const ClipOverride& own) { return own.shellCm.has_value(); });
}

void SettingsPanel::addStillTracks() {
    auto* box = new QCheckBox(tr("Store still tracks once"));
    box->setToolTip(tr("For the codecs with fixed bits. Otherwise every track has a key at every frame."));
    form_->addRow(box);
    connect(box, &QCheckBox::clicked, this, [this](bool once) {
        document_.editSettings(tr("Still Tracks"), [&](CompressionSettings& settings) {
            settings.stillTracks = once ? StillTracks::StoreOnce : StillTracks::KeepEveryKey;
        });
    });
    bind([this, box] { box->setChecked(document_.scopedSettings().stillTracks == StillTracks::StoreOnce); });
}

void SettingsPanel::addSampleRate() {
    OverrideBox::Spec spec{{}, tr("%1 fps"), tr("Frames a second:"), {limits::minFps, limits::maxFps}};
    for (const double fps : {15, 24, 30, 60, 120})
        spec.choices.push_back({spec.pattern.arg(fps), fps});
    auto* box = new OverrideBox(std::move(spec));
    addRow("sampleRate", tr("Sample rate"), box, tr("How many frames a second are stored, for all clips"));
    connect(box, &OverrideBox::valueEdited, &document_, &ClipDocument::changeSampleRate);
    bind([this, box] {
        const double ownFps = document_.library()->source(document_.currentClip()).fps;
        const auto* rate = findStep<SetRate>(document_.shownProject().recipe);
        box->setValue(rate ? std::optional(rate->fps) : std::nullopt, tr("%1 (source)").arg(box->labelOf(ownFps)));
    });
}

void SettingsPanel::addUnit() {
    OverrideBox* box = makeUnitBox();
    addRow("unit", tr("Unit"), box,
           tr("What one unit of the source file measures. Errors in millimetres depend on it."));
    connect(box, &OverrideBox::valueEdited, &document_, &ClipDocument::changeUnit);
    bind([this, box] {
        const Asset& asset = document_.library()->assetOf(document_.currentClip());
        const QString pattern = asset.unitOrigin == UnitOrigin::Guessed ? tr("%1 (guessed)") : tr("%1 (source)");
        const std::optional<double> given =
            asset.unitOrigin == UnitOrigin::Given ? std::optional(asset.metresPerUnit) : std::nullopt;
        box->setValue(given, given ? tr("Automatic") : pattern.arg(box->labelOf(asset.metresPerUnit)));
    });
}

void SettingsPanel::addUpAxis() {
    QComboBox* box = makeUpAxisBox([this](std::optional<UpAxis> up) { document_.changeUpAxis(up); });
    addRow("upAxis", tr("Up axis"), box, tr("Which axis of the source file points up"));
    bind([this, box] { showUpAxis(*box, document_.library()->assetOf(document_.currentClip())); });
}

void SettingsPanel::takeCodecOfSlider(const CodecInfo& codec, CompressionSettings& settings) const {
    if (document_.scopedSettings().codec != codec.codec)
        settings.codec = codec.codec;
}

void SettingsPanel::markWhereOwn(QWidget* control, std::function<bool(const ClipOverride&)> isOwn) {
    auto* label = static_cast<QLabel*>(form_->labelForField(control));
    bind([this, label, isOwn = std::move(isOwn)] {
        const bool isMarked = std::ranges::any_of(document_.scopedClips(), [&](std::size_t clip) {
            const ClipOverride* own = document_.ownSettings(clip);
            return own != nullptr && isOwn(*own);
        });
        setMarkColor(*label, isMarked ? Mark::OwnSettings : Mark::None, QPalette::PlaceholderText);
    });
}

} // namespace posepress
