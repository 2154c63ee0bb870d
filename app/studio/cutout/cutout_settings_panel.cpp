#include "app/studio/cutout/cutout_settings_panel.h"

#include "app/studio/common/qt_strings.h"
#include "codec/skeletal/settings.h"
#include "widgets/labels.h"
#include "widgets/text.h"
#include "widgets/value_sliders.h"

#include <QComboBox>
#include <QListWidget>

namespace posepress {

using cutout::CompressedCutout;
using cutout::Precision;
using cutout::Settings;

CutoutSettingsPanel::CutoutSettingsPanel(CutoutDocument& document) : SettingsForm(document, 48), document_(document) {
    addArmatures();
    addSkins();
    addPrecision(Precision::Exact, "raw", tr("Raw"),
                 tr("Keeps every key pose as floats, or with meshes and constraints to about 0.01 px"));
    addPrecision(Precision::Bits, "quantized", tr("Quantized"),
                 tr("Gives each value that moves a fixed number of bits"));
    addBits(&Settings::rotationBits, "rotationBits", tr("Rotation"));
    addBits(&Settings::translationBits, "translationBits", tr("Translation"));
    addBits(&Settings::scaleBits, "scaleBits", tr("Scale"));
    addPrecision(Precision::Tolerance, "adaptive", tr("Adaptive"), tr("Chooses each value's bits to hold a tolerance"));
    addTolerance();
    addRule();
    addFigure(tr("Pack"), tr("The file, with all animations. The atlas's images are not in it."),
              [](const CompressedCutout& result) {
                  return tr("%1 (raw: %2)").arg(formatBytes(result.bytes.size()), formatBytes(result.exactBytes));
              });
    addFigure(tr("In memory"), tr("What the runtime holds once the pack is open, for any number of instances"),
              [](const CompressedCutout& result) {
                  return tr("%1 (raw: %2)")
                      .arg(formatBytes(result.decoded->memoryBytes()), formatBytes(result.exact->memoryBytes()));
              });
    addFigure(tr("Worst error"), tr("Of any bone or vertex, at any time of any animation"),
              [](const CompressedCutout& result) { return formatPx(result.maxErrorPx()); });

    connect(&document, &Document::resultChanged, this, &CutoutSettingsPanel::showProject);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(40 * fontMetrics().averageCharWidth());
}

void CutoutSettingsPanel::addArmatures() {
    auto* box = new QComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    addRow("armature", tr("Armature"), box,
           tr("A pack holds one of the file's armatures. Choosing another drops the markers set here."));
    const auto show = [this, box] {
        box->clear();
        const ImportedArmature* chosen = document_.source()->armatureOf(document_.project());
        for (const ImportedArmature& each : document_.source()->armatures)
            box->addItem(toQString(each.armature.name));
        box->setCurrentIndex(chosen ? static_cast<int>(chosen - document_.source()->armatures.data()) : -1);
    };
    connect(&document_, &Document::changed, this, show);
    connect(&document_, &Document::sourceChanged, this, show);
    connect(box, &QComboBox::activated, this, [this](int index) {
        const ImportedArmature& chosen = document_.source()->armatures.at(static_cast<std::size_t>(index));
        if (&chosen != document_.source()->armatureOf(document_.project()))
            document_.edit(tr("Armature"), [&](CutoutProject& project) {
                project = {project.skeletonFile, chosen.armature.name, {}, project.settings};
            });
    });
}

void CutoutSettingsPanel::addSkins() {
    static constexpr int mostRows = 5;
    auto* list = new QListWidget;
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    list->setTextElideMode(Qt::ElideLeft);
    addRow("skins", tr("Skins"), list,
           tr("The pack has all skins. It wears these at first, over the default, and their constraints are baked."));
    const auto show = [this, list] {
        const ImportedArmature* chosen = document_.source()->armatureOf(document_.project());
        const std::vector<cutout::Skin> none;
        const std::vector<cutout::Skin>& skins = chosen ? chosen->armature.skins : none;
        const QSignalBlocker quiet(list);
        // Items stay, since one of them may be telling of the click that led here.
        const int count = std::max(static_cast<int>(skins.size()) - 1, 0);
        while (list->count() > count)
            delete list->takeItem(count);
        for (int row = 0; row < count; ++row) {
            const cutout::Skin& skin = skins[static_cast<std::size_t>(row) + 1];
            QListWidgetItem* item = row < list->count() ? list->item(row) : new QListWidgetItem(list);
            item->setText(toQString(skin.name));
            item->setCheckState(wearsSkin(document_.project(), skin) ? Qt::Checked : Qt::Unchecked);
        }
        list->setFixedHeight(std::min(count, mostRows) * list->sizeHintForRow(0) + 2 * list->frameWidth());
        form_->setRowVisible(list, count > 0);
    };
    connect(&document_, &Document::changed, this, show);
    connect(&document_, &Document::sourceChanged, this, [list, show] {
        show();
        for (int row = list->count(); row-- > 0;)
            if (list->item(row)->checkState() == Qt::Checked)
                list->scrollToItem(list->item(row));
    });
    connect(list, &QListWidget::itemChanged, this, [this, list] {
        std::vector<std::string> names;
        for (int row = 0; row < list->count(); ++row)
            if (list->item(row)->checkState() == Qt::Checked)
                names.push_back(list->item(row)->text().toStdString());
        if (names.empty())
            names = {"default"};
        document_.edit(tr("Skins"), [&](CutoutProject& project) { project.skins = names; });
    });
}

void CutoutSettingsPanel::addPrecision(Precision precision, const char* id, const QString& title,
                                       const QString& toolTip) {
    const auto choose = [this, precision] {
        document_.edit(tr("Codec"), [=](CutoutProject& project) { project.settings.precision = precision; });
    };
    addRule();
    addMethod(id, title, toolTip, choose,
              [this, precision] { return document_.project().settings.precision == precision; });
}

void CutoutSettingsPanel::addBits(int Settings::*bits, const char* id, const QString& label) {
    auto* slider = new BitsSlider({minBits, maxPackedBits, floatBits});
    addRow(id, label, slider, tr("Bits for each value of each key pose. The last stop keeps plain floats."));
    connect(slider, &BitsSlider::bitsEdited, this, [this, bits, label](int count) {
        document_.edit(tr("%1 Bits").arg(label), [=](CutoutProject& project) {
            project.settings.*bits = count;
            // So that the views show what the slider does.
            project.settings.precision = Precision::Bits;
        });
    });
    bind([this, slider, bits] { slider->setBits(document_.project().settings.*bits); });
}

void CutoutSettingsPanel::addTolerance() {
    auto* slider =
        new LogSlider({cutout::minTolerancePx, 100}, {cutout::minTolerancePx, cutout::maxTolerancePx}, tr("px"));
    addRow("tolerance", tr("Tolerance"), slider, tr("How far any pixel may be from its place, at any time"));
    connect(slider, &LogSlider::valueEdited, this, [this](double tolerancePx) {
        document_.edit(tr("Tolerance"), [=](CutoutProject& project) {
            project.settings.tolerancePx = tolerancePx;
            project.settings.precision = Precision::Tolerance;
        });
    });
    bind([this, slider] { slider->setValue(document_.project().settings.tolerancePx); });
}

void CutoutSettingsPanel::addFigure(const QString& label, const QString& toolTip,
                                    QString (*textOf)(const CompressedCutout&)) {
    QLabel* figure = plainLabel({});
    addRow({}, label, figure, toolTip);
    bind([this, figure, textOf] {
        figure->setText(document_.built().result ? textOf(*document_.built().result) : "…");
        figure->setEnabled(document_.isResultCurrent());
    });
}

} // namespace posepress
