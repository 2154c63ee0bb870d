#include "app/studio/sprites/sprite_workspace.h"

#include "app/studio/common/commands.h"
#include "app/studio/common/dialogs.h"
#include "app/studio/common/document_files.h"
#include "app/studio/common/qt_strings.h"
#include "app/studio/common/transport_bar.h"
#include "app/studio/sprites/sprite_lists.h"
#include "app/studio/sprites/sprite_panes.h"
#include "app/studio/sprites/sprite_settings_panel.h"
#include "app/studio/sprites/sprite_source_panel.h"
#include "app/studio/sprites/sprite_texture_panel.h"
#include "codec/sprites/pack_writer.h"
#include "widgets/labels.h"
#include "widgets/layouts.h"
#include "widgets/notice.h"
#include "widgets/sprites/quad_chart.h"
#include "widgets/text.h"

#include <QDialog>
#include <QFileInfo>
#include <QPushButton>
#include <QToolBar>

#include <numeric>

namespace posepress {

SpriteWorkspace::SpriteWorkspace(SpriteDocument& document, QAction* openAction)
    : AssetWorkspace("spriteWorkspace", document, nullptr), document_(document), panes_(new SpritePanes(document)),
      sourcePanel_(new SpriteSourcePanel(document)), texturePanel_(new SpriteTexturePanel(document)),
      animations_(new SpriteList("animations", tr("Name"), tr("Frames"))),
      chunkFrames_(new SpriteList("chunkFrames", tr("Used in"), tr("Share"))), chunkFacts_(plainLabel({})),
      figures_(new SpriteFigures), transport_(new TransportBar(clock())), chart_(new QuadChart),
      guessNotice_(new Notice(Notice::Severity::Info)),
      export_(makeExportAction({"exportSprites", tr("&Export Atlas…"), {Qt::CTRL | Qt::Key_E}, Icon::Export},
                               [this] { askToExport(); })) {
    makeViews();
    makeDocks();
    makeMenus(openAction);
    reportFailures(sourcePanel_->job());

    connect(&document, &Document::opened, this, &SpriteWorkspace::showOpened);
    connect(&document, &Document::sourceChanged, this, &SpriteWorkspace::showDocument);
    connect(&document, &Document::resultChanged, this, &SpriteWorkspace::showDocument);
    // Queued, since a workspace is paused until it is the one in view.
    connect(
        this, &Workspace::opened, this, [this] { clock().setPlaying(isVisible()); }, Qt::QueuedConnection);
    connect(&document, &Document::exported, this,
            [this](const ExportReport& report) { lastExport_ = report.destination.output; });
    connect(&clock(), &PlaybackClock::timeChanged, this, &SpriteWorkspace::showTime);
}

void SpriteWorkspace::makeViews() {
    guessNotice_->setObjectName("guessNotice");
    connect(guessNotice_->addRemedy(tr("Show Grid")), &QPushButton::clicked, this,
            [this] { panes_->setMode(SpritePanes::Mode::Sheet); });
    setViews(stacked(guessNotice_, panes_));
    connect(panes_, &SpritePanes::chunkSelected, this, &SpriteWorkspace::showSelectedChunk);
    connect(panes_, &SpritePanes::framePicked, this, &SpriteWorkspace::goToFrame);
    connect(panes_, &SpritePanes::modeChanged, this, [this](SpritePanes::Mode mode) {
        if (mode != SpritePanes::Mode::Sheet)
            return;
        guessNotice_->clear();
        bringForward(*sourceDock_);
    });
}

void SpriteWorkspace::makeDocks() {
    using Place = DockLayout::Place;
    chunkFacts_->setObjectName("chunkFacts");
    chunkFacts_->setWordWrap(true);
    chunkFacts_->setContentsMargins(8, 4, 4, 4);
    animations_->setAccessibleName(tr("Animations"));
    chunkFrames_->setAccessibleName(tr("Frames that use the chunk"));
    docks().add(Place::UpperLeft, "animations", tr("Animations"), animations_);
    figuresDock_ = docks().add(Place::LowerLeft, "figures", tr("Figures"), figures_);
    chunkDock_ = docks().add(Place::LowerLeft, "chunk", tr("Chunk"), stacked(chunkFacts_, chunkFrames_));
    docks().add(Place::Right, "compression", tr("Compression"), new SpriteSettingsPanel(document_));
    docks().add(Place::Right, "texture", tr("Texture"), texturePanel_);
    sourceDock_ = docks().add(Place::Right, "source", tr("Source"), sourcePanel_);
    docks().add(Place::BottomLeft, "timeline", tr("Timeline"), stacked(transport_, chart_));
    docks().setBottomPercent(20);
    docks().place();

    connect(animations_, &SpriteList::rowPicked, this, [this](std::size_t row) {
        chooseAnimation(row);
        clock().rewind();
    });
    connect(chunkFrames_, &SpriteList::rowPicked, this, [this](std::size_t row) { goToFrame(framesUsingChunk_[row]); });
    connect(chart_, &TimeView::framePicked, &clock(), &PlaybackClock::goToFrame);
    connect(sourcePanel_, &SpriteSourcePanel::sourceChosen, panes_, &SpritePanes::showSheet);
    connect(texturePanel_, &SpriteTexturePanel::levelPicked, panes_, &SpritePanes::showMipLevel);
    connect(sourcePanel_, &SpriteSourcePanel::refused, this, &Workspace::failed);
    connect(&document_, &Document::changed, this, [this] {
        if (document_.isModified())
            guessNotice_->clear();
    });
}

void SpriteWorkspace::makeMenus(QAction* openAction) {
    addEditMenu({}, tr("&Deselect Chunk"), [this] { panes_->selectChunk(std::nullopt); });
    addViewMenu({panes_->modeActions(), panes_->zoomActions(), panes_->displayActions(), panes_->overlayActions()});
    addPlaybackMenu(*transport_, {makeAction({"goToWorst", tr("Go to &Worst"), {Qt::Key_W}, Icon::Worst}, this,
                                             [this] { goToWorst(); })});

    QToolBar& bar = *makeToolBar(openAction);
    bar.addActions(panes_->modeActions());
    bar.addSeparator();
    const QList<QAction*> looks = QList{panes_->zoomActions().front()} + panes_->displayActions();
    addIcons(bar, looks.first(looks.size() - 1));
    bar.addAction(looks.back());
    bar.addSeparator();
    bar.addActions(panes_->overlayActions());
    finishToolBar(bar, panes_->legend(), {export_},
                  tr("Write the pages, sprites.ppk, sprites.json and the settings that rebuild them into a folder"));
}

bool SpriteWorkspace::isSettled() const {
    return AssetWorkspace::isSettled() && !sourcePanel_->job().isRunning();
}

Workspace::ActionGroups SpriteWorkspace::fileActions() const {
    return {{sourcePanel_->addSourcesAction()}, {export_}};
}

QList<Job*> SpriteWorkspace::jobs() {
    return AssetWorkspace::jobs() << &sourcePanel_->job();
}

QStringList SpriteWorkspace::facts() const {
    if (!document_.isOpen())
        return {};
    const sprites::SpriteSet& set = document_.source()->set;
    return {files().projectName(), formatCount(set.frames.size(), tr("frame"), tr("frames")),
            formatCount(set.animations.size(), tr("animation"), tr("animations"))};
}

const sprites::SpriteSet& SpriteWorkspace::shownSet() const {
    return panes_->scenes().source->set;
}

void SpriteWorkspace::showOpened() {
    animationRow_ = 1;
    lastExport_.clear();
    panes_->fit();
    panes_->showMipLevel(0);
    texturePanel_->showLevels(panes_->scenes().result.get(), 0);
    panes_->setMode(SpritePanes::Mode::Compare);
    clock().goToFrame(0);
    guessNotice_->clear();
    if (const auto& grid = document_.project().import.sources.front().grid; grid && !document_.file())
        guessNotice_->setMessages(
            {tr("The grid is a guess: frames of %1×%2.").arg(grid->frame.width).arg(grid->frame.height)});
}

void SpriteWorkspace::showDocument() {
    steps_.clear();
    panes_->showDocument();
    const SpriteScenes& scenes = panes_->scenes();
    std::vector<std::string> warnings = document_.source()->warnings;
    if (const auto shortfall =
            scenes.result ? sprites::describeShortfall(scenes.settings, *scenes.result) : std::nullopt)
        warnings.push_back("This cannot be exported: " + *shortfall);
    setWarnings(warnings);
    figures_->showResult(scenes.result.get());
    texturePanel_->showLevels(scenes.result.get(), scenes.mipLevel);
    const sprites::SpriteSet& set = shownSet();
    std::vector<SpriteList::Row> rows{{tr("All frames"), QString::number(set.frames.size())}};
    for (const sprites::Animation& animation : set.animations)
        rows.push_back({toQString(animation.name), QString::number(animation.frames.size())});
    animations_->setRows(rows);
    chooseAnimation(std::min(animationRow_, rows.size() - 1));
}

void SpriteWorkspace::chooseAnimation(std::size_t row) {
    const sprites::SpriteSet& set = shownSet();
    animationRow_ = row;
    animations_->markRow(static_cast<int>(row));
    if (row > 0) {
        steps_ = set.animations[row - 1].steps();
    } else {
        steps_.resize(set.frames.size());
        std::iota(steps_.begin(), steps_.end(), 0U);
    }
    std::vector<double> starts;
    double microseconds = 0;
    for (const std::uint32_t frame : steps_) {
        starts.push_back(microseconds / 1e6);
        microseconds += set.frames[frame].durationMicroseconds;
    }
    shownStep_.reset();
    panes_->setFittedFrames(steps_);
    showSteps();
    clock().setTimeline(Timeline::ofFrames(std::move(starts), microseconds / 1e6));
    showTime();
}

void SpriteWorkspace::showSteps() {
    const SpriteKind::Result* result = panes_->scenes().result.get();
    std::vector<QuadChart::Step> steps;
    for (std::size_t index = 0; index < steps_.size(); ++index) {
        const std::uint32_t frame = steps_[index];
        QuadChart::Step& step = steps.emplace_back(QuadChart::Step{toQString(shownSet().frames[frame].name)});
        if (!result)
            continue;
        const runtime::SpritePose before{steps_[(index + steps_.size() - 1) % steps_.size()]};
        step.quads = result->atlas.sprites.frame(frame).quadCount;
        step.changedQuads = result->atlas.sprites.changes(before, {frame}, nullptr, nullptr, 0).drawCount;
        step.isMarked = std::ranges::binary_search(framesUsingChunk_, frame);
    }
    chart_->setSteps(std::move(steps));
}

void SpriteWorkspace::showTime() {
    const std::size_t step = clock().playhead().frame;
    if (step >= steps_.size() || std::exchange(shownStep_, step) == step)
        return;
    panes_->showFrame(steps_[step], steps_[(step + steps_.size() - 1) % steps_.size()]);
    chart_->setPlayhead(static_cast<double>(step));
}

void SpriteWorkspace::showSelectedChunk() {
    const SpriteScenes& scenes = panes_->scenes();
    const bool hadChunk = !framesUsingChunk_.empty();
    framesUsingChunk_.clear();
    std::vector<SpriteList::Row> rows;
    if (scenes.selectedChunk) {
        const runtime::Sprites& pack = scenes.result->atlas.sprites;
        const auto area = static_cast<double>(sprites::rectOf(pack.chunk(*scenes.selectedChunk)).area());
        const std::vector<std::int64_t> pixels = sprites::pixelsDrawnFrom(pack, *scenes.selectedChunk);
        for (std::uint32_t frame = 0; frame < pixels.size(); ++frame) {
            if (pixels[frame] == 0)
                continue;
            framesUsingChunk_.push_back(frame);
            rows.push_back({toQString(pack.frame(frame).name),
                            tr("%1%").arg(std::max(1, qRound(100 * static_cast<double>(pixels[frame]) / area)))});
        }
    }
    chunkFrames_->setRows(rows);
    chunkFacts_->setText(scenes.selectedChunk ? scenes.describeChunk(scenes.selectedChunk)
                                              : tr("Click a chunk in a frame or the atlas to see where it is used."));
    if (scenes.selectedChunk || hadChunk)
        (scenes.selectedChunk ? chunkDock_ : figuresDock_)->raise();
    showSteps();
    if (!framesUsingChunk_.empty() && !std::ranges::binary_search(framesUsingChunk_, scenes.pose.frame))
        goToFrame(framesUsingChunk_.front());
}

void SpriteWorkspace::goToFrame(std::uint32_t frame) {
    if (std::ranges::count(steps_, frame) == 0) {
        const std::vector<sprites::Animation>& animations = shownSet().animations;
        const auto holder = std::ranges::find_if(animations, [&](const sprites::Animation& animation) {
            return std::ranges::count(animation.frames, frame) > 0;
        });
        chooseAnimation(holder == animations.end() ? 0 : static_cast<std::size_t>(holder - animations.begin()) + 1);
    }
    clock().goToFrame(static_cast<std::size_t>(std::ranges::find(steps_, frame) - steps_.begin()));
}

void SpriteWorkspace::goToWorst() {
    const SpriteKind::Result* result = panes_->scenes().result.get();
    if (!result)
        return;
    const auto badness = [&](std::uint32_t frame) {
        return std::pair(result->errors[frame], result->atlas.sprites.frame(frame).quadCount);
    };
    std::uint32_t worst = 0;
    for (std::uint32_t frame = 1; frame < result->errors.size(); ++frame)
        worst = badness(frame) > badness(worst) ? frame : worst;
    goToFrame(worst);
}

void SpriteWorkspace::askToExport() {
    const std::filesystem::path start = lastExport_.empty() ? files().homePath().parent_path() : lastExport_;
    const QDialog* dialog =
        askToOpen(this, {tr("Export the Atlas into a Folder"), toQString(start.string())}, OpenChoice::Folder,
                  [this](const QStringList& folders) { exportTo(absolutePaths(folders).front()); });
    // The choice would be made for another project.
    connect(&document_, &Document::opened, dialog, &QDialog::reject);
}

void SpriteWorkspace::exportTo(const std::filesystem::path& folder) {
    const Path settings = settingsPathFor(folder / sprites::packFileName);
    const auto start = [this, folder, settings] {
        files().confirmSettings(settings, true, [this, folder, settings] { document_.exportTo({folder, settings}); });
    };
    // The dialog asks for a folder, and so cannot ask about the files in it.
    const bool isOwn = folder == lastExport_ || (document_.file() && isSameFile(*document_.file(), settings));
    const std::array outputs{folder / sprites::packFileName, folder / sprites::jsonFileName,
                             folder / sprites::pageFileName(0, document_.project().settings.texture.format)};
    const auto existing =
        std::ranges::find_if(outputs, [](const std::filesystem::path& file) { return QFileInfo(file).exists(); });
    if (isOwn || existing == outputs.end())
        return start();
    askToConfirm(this, tr("Replace the Atlas"),
                 tr("%1 already holds %2. Replace the atlas there?").arg(fileNameOf(folder), fileNameOf(*existing)),
                 start);
}

} // namespace posepress
