#include "app/studio/sprites/sprite_settings_panel.h"

#include "widgets/labels.h"
#include "widgets/override_box.h"
#include "widgets/value_sliders.h"

namespace posepress {

using sprites::Settings;
using sprites::SpriteProject;

SpriteSettingsPanel::SpriteSettingsPanel(SpriteDocument& document) : SpriteForm(document) {
    const auto slider = [](sprites::IntRange range, const QString& suffix = {}, const QString& lowest = {}) {
        return new CountSlider(range.min, range.max, suffix, lowest);
    };
    addCut("auto", sprites::Method::Auto, tr("Auto"), tr("The best of adaptive cuts, fixed grids and plain trimming"));
    addSlider("detail", tr("Detail"), slider(sprites::detailRange), &Settings::detail,
              tr("Trades memory against quads. At 0 each frame is one quad; at 100 the atlas is smallest."));
    form_->addRow(QString(), plainLabel(tr("fewer quads ↔ less memory"), TextStyle::Muted));
    addRule();
    addCut("grid", sprites::Method::Grid, tr("Grid"), tr("Equal cells, of which blank ones and repeats are dropped"));
    addChunkSize();
    addRule();
    addSlider("tolerance", tr("Tolerance"), slider(sprites::toleranceRange, {}, tr("Off")), &Settings::tolerance,
              tr("How far any channel of any pixel may be off, out of 255, so that near-equal parts are stored once"));
    addSlider(
        "gutter", tr("Gutter"), slider(sprites::gutterRange, tr(" px")), &Settings::gutterPixels,
        tr("True neighbours kept around each chunk. Bilinear filtering needs 1; unfiltered pixel art needs none."));
    addSlider(
        "trimMargin", tr("Trim margin"), slider(sprites::trimMarginRange, tr(" px")), &Settings::trimMarginPixels,
        tr("Transparent pixels kept around the outline. With 1, a filtered outline fades exactly as the original's."));
    addRule();
    addPageSize();
    addChoice(
        "rounding", tr("Page sides"), {tr("Any"), tr("Multiple of four"), tr("Power of two")}, &Settings::rounding,
        tr("An engine that compresses pages itself needs multiples of four, and some old hardware powers of two"));
    addChoice("alpha", tr("Alpha"), {tr("Straight"), tr("Straight, colour bleed"), tr("Premultiplied")},
              &Settings::alpha, tr("Either colour bleed or premultiplying keeps filtering from leaving a dark rim"));
}

void SpriteSettingsPanel::addCut(const char* id, sprites::Method method, const QString& title, const QString& toolTip) {
    const auto choose = [this, method] {
        document_.edit(tr("Method"), [&](SpriteProject& project) { project.settings.method = method; });
    };
    addMethod(id, title, toolTip, choose, [this, method] { return document_.project().settings.method == method; });
}

void SpriteSettingsPanel::addSlider(const char* id, const QString& label, CountSlider* slider, int Settings::*setting,
                                    const QString& toolTip) {
    addRow(id, label, slider, toolTip);
    connect(slider, &CountSlider::valueEdited, this, [this, label, setting](int value) {
        document_.edit(label, [&](SpriteProject& project) {
            project.settings.*setting = value;
            // So that the views show what the slider does.
            if (setting == &Settings::detail)
                project.settings.method = sprites::Method::Auto;
        });
    });
    bind([this, slider, setting] { slider->setValue(document_.project().settings.*setting); });
}

template <typename Enum>
void SpriteSettingsPanel::addChoice(const char* id, const QString& label, const QStringList& items,
                                    Enum Settings::*setting, const QString& toolTip) {
    auto* box = new QComboBox;
    box->addItems(items);
    addRow(id, label, box, toolTip);
    connect(box, &QComboBox::activated, this, [this, label, setting](int index) {
        document_.edit(label, [&](SpriteProject& project) { project.settings.*setting = static_cast<Enum>(index); });
    });
    bind([this, box, setting] { box->setCurrentIndex(static_cast<int>(document_.project().settings.*setting)); });
}

void SpriteSettingsPanel::addChunkSize() {
    QSpinBox* width = numberBox("chunkWidth", sprites::chunkSideRange, tr(" px"));
    QSpinBox* height = numberBox("chunkHeight", sprites::chunkSideRange, tr(" px"));
    width->setAccessibleName(tr("Chunk width"));
    height->setAccessibleName(tr("Chunk height"));
    addRow("chunkSize", tr("Chunk"), inRow({width, plainLabel("×"), height}), tr("The width and height of a cell"));
    for (const QSpinBox* box : {width, height}) {
        connect(box, &QSpinBox::valueChanged, this, [this, width, height] {
            document_.edit(tr("Chunk Size"), [&](SpriteProject& project) {
                project.settings.chunkSize = {width->value(), height->value()};
                project.settings.method = sprites::Method::Grid;
            });
        });
    }
    bind([this, width, height] {
        showQuietly(width, document_.project().settings.chunkSize.width);
        showQuietly(height, document_.project().settings.chunkSize.height);
    });
}

void SpriteSettingsPanel::addPageSize() {
    OverrideBox::Spec spec{
        {}, tr("%1 px"), tr("The longest side of a page:"), {sprites::pageSideRange.min, sprites::pageSideRange.max}};
    for (const double side : {256, 512, 1024, 2048, 8192, 16384})
        spec.choices.push_back({spec.pattern.arg(side), side});
    auto* box = new OverrideBox(std::move(spec));
    addRow("maxPage", tr("Largest page"), box, tr("What does not fit goes onto further pages"));
    static constexpr int usualSide = Settings().maxPageSide;
    connect(box, &OverrideBox::valueEdited, this, [this](std::optional<double> side) {
        document_.edit(tr("Largest Page"), [&](SpriteProject& project) {
            project.settings.maxPageSide = qRound(side.value_or(usualSide));
        });
    });
    bind([this, box] {
        const int side = document_.project().settings.maxPageSide;
        box->setValue(side == usualSide ? std::nullopt : std::optional<double>(side),
                      tr("%1 (default)").arg(box->labelOf(usualSide)));
    });
}

} // namespace posepress
