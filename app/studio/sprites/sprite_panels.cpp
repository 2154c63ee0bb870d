#include "app/studio/sprites/sprite_panels.h"

#include "app/studio/commands.h"
#include "app/studio/known_files.h"
#include "app/studio/project/dialogs.h"
#include "app/studio/qt_strings.h"
#include "widgets/labels.h"
#include "widgets/override_box.h"
#include "widgets/sprites/whole_slider.h"

#include <QCheckBox>
#include <QDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRadioButton>
#include <QSpinBox>

namespace posepress {

using sprites::Settings;
using sprites::SheetGrid;
using sprites::SpriteProject;

namespace {

constexpr int widthInCharacters = 46;

QWidget* inRow(std::initializer_list<QWidget*> widgets) {
    auto* holder = new QWidget;
    auto* row = new QHBoxLayout(holder);
    row->setContentsMargins({});
    for (QWidget* widget : widgets)
        row->addWidget(widget, qobject_cast<QLabel*>(widget) || qobject_cast<QAbstractButton*>(widget) ? 0 : 1);
    return holder;
}

/// A field that kept the focus would swallow Undo and Play.
template <typename Field>
Field* releasingFocus(Field* field) {
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QObject::connect(field, &Field::editingFinished, field, &QWidget::clearFocus);
    return field;
}

template <typename Box = QSpinBox>
Box* numberBox(const char* id, sprites::IntRange range, const QString& suffix = {}) {
    auto* box = releasingFocus(new Box);
    box->setObjectName(id);
    box->setRange(range.min, range.max);
    box->setSuffix(suffix);
    box->setKeyboardTracking(false);
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box->setAlignment(Qt::AlignRight);
    return box;
}

template <typename Box, typename Value>
void showQuietly(Box* box, Value value) {
    const QSignalBlocker quiet(box);
    box->setValue(value);
}

} // namespace

SpriteForm::SpriteForm(SpriteDocument& document) : document_(document), form_(new QFormLayout(new QWidget)) {
    form_->setContentsMargins(10, 8, 10, 4);
    form_->setVerticalSpacing(4);
    form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    setWidget(form_->parentWidget());
    setWidgetResizable(true);
    connect(&document, &Document::changed, this, &SpriteForm::showProject);
}

QSize SpriteForm::sizeHint() const {
    return {widthInCharacters * fontMetrics().averageCharWidth(), widget()->sizeHint().height()};
}

void SpriteForm::addRow(const char* id, const QString& label, QWidget* control, const QString& toolTip) {
    QLabel* name = plainLabel(label, TextStyle::Muted);
    name->setToolTip(toolTip);
    control->setObjectName(id);
    control->setToolTip(toolTip);
    control->setAccessibleName(label);
    form_->addRow(name, control);
}

void SpriteForm::addRule() {
    auto* rule = new QFrame;
    rule->setForegroundRole(QPalette::Button);
    rule->setFrameStyle(QFrame::HLine | QFrame::Plain);
    form_->addRow(rule);
}

void SpriteForm::bind(std::function<void()> show) {
    bindings_.push_back(std::move(show));
}

void SpriteForm::showProject() {
    if (!document_.isOpen())
        return;
    for (const std::function<void()>& show : bindings_)
        show();
}

SpriteSettingsPanel::SpriteSettingsPanel(SpriteDocument& document) : SpriteForm(document) {
    const auto slider = [](sprites::IntRange range, const QString& suffix = {}, const QString& lowest = {}) {
        return new WholeSlider(range.min, range.max, suffix, lowest);
    };
    addMethod("auto", sprites::Method::Auto, tr("Auto"),
              tr("The best of adaptive cuts, fixed grids and plain trimming"));
    addSlider("detail", tr("Detail"), slider(sprites::detailRange), &Settings::detail,
              tr("Trades memory against quads. At 0 each frame is one quad; at 100 the atlas is smallest."));
    form_->addRow(QString(), plainLabel(tr("fewer quads ↔ less memory"), TextStyle::Muted));
    addRule();
    addMethod("grid", sprites::Method::Grid, tr("Grid"),
              tr("Equal cells, of which blank ones and repeats are dropped"));
    addChunkSize();
    addRule();
    addSlider("tolerance", tr("Tolerance"), slider(sprites::toleranceRange, {}, tr("Lossless")), &Settings::tolerance,
              tr("How far any channel of any pixel may be off, out of 255, so that near-equal parts are stored once"));
    addSlider(
        "gutter", tr("Gutter"), slider(sprites::gutterRange, tr(" px")), &Settings::gutterPixels,
        tr("True neighbours kept around each chunk. Bilinear filtering needs 1; unfiltered pixel art needs none."));
    addSlider(
        "trimMargin", tr("Trim margin"), slider(sprites::trimMarginRange, tr(" px")), &Settings::trimMarginPixels,
        tr("Transparent pixels kept around the outline. With 1, a filtered outline fades exactly as the original's."));
    addRule();
    addPageSize();
    addChoice("rounding", tr("Page sides"), {tr("Any"), tr("Multiple of four"), tr("Power of two")},
              &Settings::rounding,
              tr("Block compression needs multiples of four, and some old hardware powers of two"));
    addChoice("alpha", tr("Alpha"), {tr("Straight"), tr("Straight, colour bleed"), tr("Premultiplied")},
              &Settings::alpha, tr("Either colour bleed or premultiplying keeps filtering from leaving a dark rim"));
}

void SpriteSettingsPanel::addMethod(const char* id, sprites::Method method, const QString& title,
                                    const QString& toolTip) {
    auto* choice = new QRadioButton(title);
    choice->setObjectName(id);
    choice->setToolTip(toolTip);
    choice->setStyleSheet("QRadioButton { font-weight: bold; }");
    form_->addRow(choice);
    connect(choice, &QRadioButton::clicked, this, [this, method] {
        document_.edit(tr("Method"), [&](SpriteProject& project) { project.settings.method = method; });
    });
    bind([this, choice, method] { choice->setChecked(document_.project().settings.method == method); });
}

void SpriteSettingsPanel::addSlider(const char* id, const QString& label, WholeSlider* slider, int Settings::*setting,
                                    const QString& toolTip) {
    addRow(id, label, slider, toolTip);
    connect(slider, &ValueSlider::dragStarted, &document_, &Document::beginDrag);
    connect(slider, &ValueSlider::dragFinished, &document_, &Document::endDrag);
    connect(slider, &WholeSlider::valueEdited, this, [this, label, setting](int value) {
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
                                {tr("Images and atlases (%1 *.json)").arg(imagePatterns().join(' '))}};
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
        isSheet->setEnabled(lowerCaseExtension(document_.project().import.sources[chosen()].path) != ".json");
        guess->setEnabled(grid().has_value());
    });
}

void SpriteSourcePanel::addGridNumbers() {
    QSpinBox* width = numberBox("frameWidth", sprites::frameSideRange, tr(" px"));
    QSpinBox* height = numberBox("frameHeight", sprites::frameSideRange, tr(" px"));
    QSpinBox* margin = numberBox("margin", sprites::gapRange, tr(" px"));
    QSpinBox* spacing = numberBox("spacing", sprites::gapRange, tr(" px"));
    QSpinBox* count = numberBox("count", {0, sprites::frameCountRange.max});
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
    connect(&document_, &BuiltDocument::sourceChanged, corner, enableCorner);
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
