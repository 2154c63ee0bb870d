#include "app/studio/sprites/sprite_source_panel.h"

#include "app/studio/common/commands.h"
#include "app/studio/common/dialogs.h"
#include "app/studio/common/known_files.h"
#include "app/studio/common/qt_strings.h"
#include "codec/io/asset_kind.h"
#include "widgets/labels.h"
#include "widgets/override_box.h"

#include <QCheckBox>
#include <QDialog>
#include <QLineEdit>
#include <QPushButton>

namespace posepress {

using sprites::SheetGrid;
using sprites::SpriteProject;

SpriteSourcePanel::SpriteSourcePanel(SpriteDocument& document)
    : SpriteForm(document), sources_(new QComboBox),
      addSources_(makeAction({"addSprites", tr("&Add Sprites…"), {}, {}, tr("Add sources that are to share the atlas")},
                             this, [this] { askForSources(); })) {
    addSources();
    addGridSwitch();
    addGridNumbers();
    addRule();
    addColourKey();
    addTiming();
    addPivot();
    addAnimations();
    connect(&document, &Document::opened, &job_, &Job::abandon);
}

std::size_t SpriteSourcePanel::chosen() const {
    return std::min(static_cast<std::size_t>(std::max(0, sources_->currentIndex())),
                    document_.project().import.sources.size() - 1);
}

const std::optional<SheetGrid>& SpriteSourcePanel::grid() const {
    return document_.project().import.sources[chosen()].grid;
}

void SpriteSourcePanel::editGrid(const QString& what, const std::function<void(SheetGrid&)>& change) {
    document_.edit(what, [&](SpriteProject& project) {
        if (std::optional<SheetGrid>& edited = project.import.sources[chosen()].grid)
            change(*edited);
    });
}

void SpriteSourcePanel::guessGrid() {
    const std::filesystem::path path = document_.project().import.sources[chosen()].path;
    const auto guess = [path, key = document_.project().import.colourKey](const Work&) {
        const std::optional<sprites::Image> sheet = sprites::readSheet(path, key);
        if (!sheet)
            throw Error(path.string() + ": it says what its frames are, so it takes no grid");
        return sprites::guessGrid(*sheet);
    };
    job_.start(tr("Guessing the grid"), guess, [this, path](const SheetGrid& guessed) {
        document_.edit(tr("Guess Grid"), [&](SpriteProject& project) {
            for (sprites::Source& source : project.import.sources)
                source.grid = source.path == path ? guessed : source.grid;
        });
    });
}

void SpriteSourcePanel::askForSources() {
    const FileQuestion question{tr("Add Sprites"),
                                toQString(document_.sourcePaths().back().parent_path().string()),
                                {tr("Images and atlases (%1 *.json *.xml)").arg(imagePatterns().join(' '))}};
    const QDialog* dialog = askToOpen(this, question, OpenChoice::Files, [this](const QStringList& paths) {
        document_.edit(tr("Add Sprites"), [&](SpriteProject& project) {
            std::vector<sprites::Source>& sources = project.import.sources;
            // What joins a sheet is likely to be another like it.
            for (const sprites::Source& added : sprites::sourcesOf(absolutePaths(paths), sources.back().grid)) {
                if (std::ranges::count(sources, added.path, &sprites::Source::path) == 0)
                    sources.push_back(added);
            }
        });
    });
    connect(&document_, &Document::opened, dialog, &QDialog::reject);
}

void SpriteSourcePanel::addSources() {
    auto* add = new QPushButton(tr("Add…"));
    auto* remove = new QPushButton(tr("Remove"));
    remove->setObjectName("removeSource");
    add->setToolTip(addSources_->toolTip());
    sources_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    addRow("sources", tr("Source"), sources_, tr("The source whose grid is shown here and in the Sheet view"));
    form_->addRow(QString(), inRow({add, remove}));
    connect(add, &QPushButton::clicked, addSources_, &QAction::trigger);
    connect(remove, &QPushButton::clicked, this, [this] {
        document_.edit(tr("Remove Source"), [&](SpriteProject& project) {
            project.import.sources.erase(project.import.sources.begin() + static_cast<std::ptrdiff_t>(chosen()));
        });
    });
    connect(sources_, &QComboBox::activated, this, &SpriteSourcePanel::showProject);
    bind([this, remove] {
        const auto index = static_cast<int>(chosen());
        sources_->clear();
        for (const std::filesystem::path& path : document_.sourcePaths())
            sources_->addItem(fileNameOf(path.has_filename() ? path : path.parent_path()));
        sources_->setCurrentIndex(index);
        remove->setEnabled(sources_->count() > 1);
        emit sourceChosen(chosen());
    });
}

void SpriteSourcePanel::addGridSwitch() {
    auto* isSheet = new QCheckBox(tr("Cut by a grid"));
    auto* guess = new QPushButton(tr("Guess"));
    isSheet->setObjectName("isSheet");
    isSheet->setToolTip(tr("Otherwise an image is one frame"));
    guess->setObjectName("guessGrid");
    addRule();
    form_->addRow(inRow({isSheet, new QWidget, guess}));
    connect(guess, &QPushButton::clicked, this, &SpriteSourcePanel::guessGrid);
    connect(isSheet, &QCheckBox::clicked, this, [this](bool isOn) {
        if (isOn)
            return guessGrid();
        job_.abandon();
        document_.edit(tr("Remove Grid"),
                       [&](SpriteProject& project) { project.import.sources[chosen()].grid.reset(); });
    });
    connect(&job_, &Job::stopped, this, &SpriteSourcePanel::showProject);
    bind([this, isSheet, guess] {
        isSheet->setChecked(grid().has_value());
        isSheet->setEnabled(!isAtlasFile(document_.project().import.sources[chosen()].path));
        guess->setEnabled(grid().has_value());
    });
}

void SpriteSourcePanel::addGridNumbers() {
    QSpinBox* width = numberBox("frameWidth", sprites::frameSideRange, tr(" px"));
    QSpinBox* height = numberBox("frameHeight", sprites::frameSideRange, tr(" px"));
    QSpinBox* margin = numberBox("margin", sprites::gapRange, tr(" px"));
    QSpinBox* spacing = numberBox("spacing", sprites::gapRange, tr(" px"));
    QSpinBox* count = numberBox("count", {0, sprites::frameCountRange.max});
    width->setAccessibleName(tr("Frame width"));
    height->setAccessibleName(tr("Frame height"));
    count->setSpecialValueText(tr("Every cell"));
    QWidget* size = inRow({width, plainLabel("×"), height});
    addRow("frameSize", tr("Frame"), size,
           tr("The width and height of a frame. The arrow keys and the wheel step it."));
    addRow("margin", tr("Margin"), margin, tr("Around the frames"));
    addRow("spacing", tr("Spacing"), spacing, tr("Between the frames"));
    addRow("count", tr("Count"), count, tr("Takes only the first frames. 0 takes every cell."));
    for (const QSpinBox* box : {width, height, margin, spacing, count}) {
        connect(box, &QSpinBox::valueChanged, this, [=, this] {
            editGrid(tr("Grid"), [&](SheetGrid& edited) {
                edited = {{width->value(), height->value()},
                          margin->value(),
                          spacing->value(),
                          count->value() > 0 ? std::optional(count->value()) : std::nullopt};
            });
        });
    }
    auto* rows = new QCheckBox(tr("Each row is an animation"));
    rows->setObjectName("rowAnimations");
    form_->addRow(rows);
    connect(rows, &QCheckBox::clicked, this, [this](bool isOn) {
        document_.edit(tr("Row Animations"), [&](SpriteProject& project) { project.import.splitsRows = isOn; });
    });
    bind([=, this] {
        const SheetGrid shown = grid().value_or(SheetGrid{});
        for (const auto& [box, value] : {std::pair(width, shown.frame.width),
                                         {height, shown.frame.height},
                                         {margin, shown.marginPixels},
                                         {spacing, shown.spacingPixels},
                                         {count, shown.count.value_or(0)}})
            showQuietly(box, value);
        rows->setChecked(document_.project().import.splitsRows);
        for (QWidget* row : std::initializer_list<QWidget*>{size, margin, spacing, count, rows})
            form_->setRowVisible(row, grid().has_value());
    });
}

void SpriteSourcePanel::addColourKey() {
    auto* text = releasingFocus(new QLineEdit);
    auto* corner = new QPushButton(tr("Corner"));
    text->setObjectName("colourKey");
    text->setAccessibleName(tr("Colour key"));
    text->setPlaceholderText(tr("None"));
    corner->setObjectName("keyFromCorner");
    corner->setToolTip(tr("Take the colour of the first frame's top left pixel"));
    addRow("colourKeyRow", tr("Colour key"), inRow({text, corner}),
           tr("A colour that stands for transparency, such as #ff00ff"));
    const auto setKey = [this](std::optional<sprites::Pixel> key) {
        document_.edit(tr("Colour Key"), [&](SpriteProject& project) { project.import.colourKey = key; });
    };
    const auto cornerPixel = [this] { return document_.source()->set.frames.front().image.pixels().front(); };
    connect(corner, &QPushButton::clicked, this, [=] { setKey(cornerPixel() | ~sprites::colourBits); });
    connect(text, &QLineEdit::editingFinished, this, [this, text, setKey] {
        const std::string typed = text->text().trimmed().toStdString();
        if (const std::optional<sprites::Pixel> key = sprites::parseColour(typed); key || typed.empty())
            setKey(key);
        else
            emit refused(tr("A colour key is written like #ff00ff."));
        showProject();
    });
    const auto enableCorner = [=] { corner->setEnabled(sprites::alphaOf(cornerPixel()) > 0); };
    connect(&document_, &Document::sourceChanged, corner, enableCorner);
    bind([this, text] {
        const std::optional<sprites::Pixel>& key = document_.project().import.colourKey;
        text->setText(key ? toQString(sprites::colourText(*key)) : QString());
    });
}

void SpriteSourcePanel::addTiming() {
    OverrideBox::Spec spec{{}, tr("%1 fps"), tr("Frames a second:"), {sprites::minFps, sprites::maxFps}};
    for (const double fps : {8, 10, 12, 15, 24, 30, 60})
        spec.choices.push_back({spec.pattern.arg(fps), fps});
    auto* box = new OverrideBox(std::move(spec));
    addRow("fps", tr("Speed"), box, tr("Gives every frame the same duration"));
    connect(box, &OverrideBox::valueEdited, this, [this](std::optional<double> fps) {
        document_.edit(tr("Speed"), [&](SpriteProject& project) { project.import.fps = fps; });
    });
    bind([this, box] {
        box->setValue(document_.project().import.fps, tr("Source's, or %1").arg(box->labelOf(sprites::defaultFps)));
    });
}

void SpriteSourcePanel::addPivot() {
    auto* isOwn = new QCheckBox(tr("Set"));
    isOwn->setObjectName("hasPivot");
    constexpr sprites::IntRange shares{-static_cast<int>(sprites::maxPivotShare),
                                       static_cast<int>(sprites::maxPivotShare)};
    auto* x = numberBox<QDoubleSpinBox>("pivotX", shares);
    auto* y = numberBox<QDoubleSpinBox>("pivotY", shares);
    x->setAccessibleName(tr("Pivot X"));
    y->setAccessibleName(tr("Pivot Y"));
    addRow("pivot", tr("Pivot"), inRow({isOwn, x, y}),
           tr("In shares of the frame from its top left. Unless set, it is the source's, or the centre."));
    const auto edit = [=, this] {
        document_.edit(tr("Pivot"), [&](SpriteProject& project) {
            const sprites::Point typed{static_cast<float>(x->value()), static_cast<float>(y->value())};
            project.import.pivot = isOwn->isChecked() ? std::optional(typed) : std::nullopt;
        });
    };
    connect(isOwn, &QCheckBox::clicked, this, edit);
    for (QDoubleSpinBox* box : {x, y}) {
        box->setDecimals(3);
        box->setSingleStep(0.05);
        connect(box, &QDoubleSpinBox::valueChanged, this, edit);
    }
    bind([=, this] {
        const std::optional<sprites::Point>& pivot = document_.project().import.pivot;
        isOwn->setChecked(pivot.has_value());
        for (const auto& [box, share] :
             {std::pair(x, pivot ? pivot->x : 0.5F), std::pair(y, pivot ? pivot->y : 0.5F)}) {
            showQuietly(box, share);
            box->setEnabled(pivot.has_value());
        }
    });
}

void SpriteSourcePanel::addAnimations() {
    auto* text = releasingFocus(new QLineEdit);
    text->setPlaceholderText(tr("walk=0-7; idle=8-11"));
    addRow("ranges", tr("Animations"), text,
           tr("Named runs of frames, in place of the source's animations.\nA direction may follow a run: "
              "idle=8-11,pingpong"));
    connect(text, &QLineEdit::editingFinished, this, [this, text] {
        if (!text->isModified())
            return;
        std::vector<sprites::FrameRange> ranges;
        for (const QString& part : text->text().simplified().split(';', Qt::SkipEmptyParts)) {
            const std::optional<sprites::FrameRange> range = sprites::parseFrameRange(part.trimmed().toStdString());
            if (!range)
                return emit refused(tr("“%1” is not like walk=0-7 or idle=8-11,pingpong.").arg(part.trimmed()));
            ranges.push_back(*range);
        }
        document_.edit(tr("Animations"), [&](SpriteProject& project) { project.import.animations = ranges; });
    });
    bind([this, text] {
        QStringList parts;
        for (const sprites::FrameRange& range : document_.project().import.animations)
            parts.append(toQString(sprites::frameRangeText(range)));
        text->setText(parts.join("; "));
    });
}

} // namespace posepress
