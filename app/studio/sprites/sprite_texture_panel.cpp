#include "app/studio/sprites/sprite_texture_panel.h"

#include "app/studio/sprites/sprite_lists.h"
#include "widgets/sprites/choice_slider.h"

#include <QCheckBox>
#include <QComboBox>

namespace posepress {

using sprites::Settings;
using sprites::Texture;

SpriteTexturePanel::SpriteTexturePanel(SpriteDocument& document)
    : SpriteForm(document), levels_(new SpriteList("mipLevelList", tr("Show level"), tr("PSNR"))) {
    addFormat();
    addRule();
    addQuality();
    addRule();
    addZstd();
    addMipLevels();
    form_->addRow(levels_);
    levels_->setAccessibleName(tr("Mip level to show"));
    levels_->setToolTip(tr("A mip level is compared with what it was before it was put into blocks"));
    levels_->hide();
    keepWide();
    connect(levels_, &SpriteList::rowPicked, this,
            [this](std::size_t row) { emit levelPicked(static_cast<int>(row)); });
}

void SpriteTexturePanel::edit(const QString& name, const std::function<void(Settings&)>& change) {
    document_.edit(name, [&](sprites::SpriteProject& project) { change(project.settings); });
}

void SpriteTexturePanel::enableFor(QWidget* control, bool (Texture::*applies)() const) {
    bind([this, control, applies] {
        for (QWidget* part : {control, form_->labelForField(control)})
            part->setEnabled((settings().texture.*applies)());
    });
}

void SpriteTexturePanel::addFormat() {
    auto* box = new QComboBox;
    box->addItems({tr("PNG, exact"), tr("ASTC in KTX2, lossy"), tr("RGBA in KTX2, exact")});
    addRow("textureFormat", tr("Pages"), box,
           tr("ASTC stays compressed in video memory. Phones read it, and many desktop "
              "graphics cards do not. BC7 and ETC2 are not available."));
    connect(box, &QComboBox::activated, this, [this](int index) {
        edit(tr("Texture"),
             [&](Settings& edited) { edited.texture.format = static_cast<sprites::TextureFormat>(index); });
    });
    bind([this, box] { box->setCurrentIndex(static_cast<int>(settings().texture.format)); });
}

void SpriteTexturePanel::addQuality() {
    // Quality rises to the right, where the blocks are smallest.
    static constexpr int lastBlock = std::ssize(sprites::astcBlocks) - 1;
    QStringList names;
    for (const sprites::Size block : sprites::astcBlocks)
        names.prepend(QString("%1×%2").arg(block.width).arg(block.height));
    auto* quality = new ChoiceSlider(names);
    addRow(
        "quality", tr("Quality"), quality,
        tr("The pixels in one ASTC block. Each takes 16 bytes, so 4×4 needs a quarter of the memory of plain pixels, "
           "and 8×8 a sixteenth."));
    QLabel* hint = plainLabel(tr("less memory ↔ less loss"), TextStyle::Muted);
    form_->addRow(QString(), hint);
    connect(quality, &ChoiceSlider::choiceEdited, this, [this](int choice) {
        edit(tr("Quality"), [&](Settings& edited) { edited.texture.block = sprites::astcBlocks[lastBlock - choice]; });
    });

    static constexpr int noFloor = sprites::minPsnrRange.min - 1;
    auto* floor = new CountSlider(noFloor, sprites::minPsnrRange.max, tr(" dB"), tr("Off"));
    addRow("minPsnr", tr("Least PSNR"), floor,
           tr("The parts that blocks harm most go onto a page of exact pixels, until the visible pixels of all frames "
              "reach this PSNR"));
    connect(floor, &CountSlider::valueEdited, this, [this](int decibels) {
        edit(tr("Least PSNR"), [&](Settings& edited) {
            edited.minPsnrDecibels = decibels > noFloor ? std::optional(decibels) : std::nullopt;
        });
    });

    bind([this, quality, hint, floor] {
        quality->setChoice(lastBlock - static_cast<int>(sprites::astcBlockIndex(settings().texture.block)));
        hint->setEnabled(settings().texture.hasBlocks());
        floor->setValue(settings().minPsnrDecibels.value_or(noFloor));
    });
    enableFor(quality, &Texture::hasBlocks);
    enableFor(floor, &Texture::hasBlocks);
}

void SpriteTexturePanel::addMipLevels() {
    auto* slider = new CountSlider(sprites::mipLevelRange.min, sprites::mipLevelRange.max, {}, tr("None"));
    addRow("mipLevels", tr("Mip levels"), slider,
           tr("Halved copies of each page, for sprites that are drawn small. Each widens the gutter and the padding."));
    connect(slider, &CountSlider::valueEdited, this,
            [this](int count) { edit(tr("Mip Levels"), [&](Settings& edited) { edited.texture.mipLevels = count; }); });
    QLabel* note = plainLabel({}, TextStyle::Muted);
    note->setObjectName("mipGutter");
    form_->addRow(QString(), note);
    bind([this, slider, note] {
        slider->setValue(settings().texture.mipLevels);
        const int gutter = settings().storedGutterPixels();
        note->setText(gutter > settings().gutterPixels ? tr("The gutter grows to %1 px").arg(gutter) : QString());
    });
    enableFor(slider, &Texture::isKtx2);
}

void SpriteTexturePanel::addZstd() {
    auto* box = new QCheckBox(tr("Zstandard"));
    addRow("zstd", tr("On disk"), box,
           tr("Smaller files with the same pixels. The game has to inflate them on loading."));
    connect(box, &QCheckBox::clicked, this,
            [this](bool isOn) { edit(tr("Zstandard"), [&](Settings& edited) { edited.texture.usesZstd = isOn; }); });
    bind([this, box] { box->setChecked(settings().texture.usesZstd); });
    enableFor(box, &Texture::isKtx2);
}

void SpriteTexturePanel::showLevels(const SpriteKind::Result* result, int shownLevel) {
    levels_->setVisible(result && !result->mips.empty());
    if (!result)
        return;
    std::vector<SpriteList::Row> rows{{tr("Full size"), formatDecibels(result->psnrDecibels())}};
    for (const sprites::MipLevel& mip : result->mips)
        rows.push_back({tr("Level %1, at 1/%2").arg(rows.size()).arg(1U << rows.size()),
                        formatDecibels(sprites::SeenError::sumOf(mip.errors).psnrDecibels())});
    levels_->setRows(rows);
    levels_->markRow(shownLevel);
}

} // namespace posepress
