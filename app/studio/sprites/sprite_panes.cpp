#include "app/studio/sprites/sprite_panes.h"

#include "app/studio/common/camera_menu.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/qt_strings.h"
#include "app/studio/sprites/sprite_lists.h"
#include "widgets/pane_caption.h"
#include "widgets/text.h"

#include <QActionGroup>
#include <QBoxLayout>

namespace posepress {
namespace {

QAction* withIcon(QAction* action, const QString& name) {
    action->setIcon(QIcon(":/icons/sprite-" + name + ".svg"));
    return action;
}

QString sizeText(sprites::Size size) {
    return QString("%1×%2").arg(size.width).arg(size.height);
}

} // namespace

SpritePanes::SpritePanes(SpriteDocument& document)
    : document_(document), legend_(new ChunkLegend), errorLegend_(new ChunkLegend) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(2);
    sheet_ = addPane("sheet", tr("Sheet"), 5);
    atlas_ = addPane("atlas", tr("Atlas"), 5);
    original_ = addPane("original", tr("Original"), 2);
    rebuilt_ = addPane("rebuilt", tr("Rebuilt"), 2);
    difference_ = addPane("difference", tr("Difference"), 2);
    errorLegend_->setObjectName("errorLegend");
    errorLegend_->setOverlay(ChunkOverlay::Errors);
    errorLegend_->setAutoFillBackground(true);
    errorLegend_->setToolTip(tr("How far a pixel is off, out of 255"));
    errorLegend_->hide();
    (new QVBoxLayout(difference_.view))->addWidget(errorLegend_, 0, Qt::AlignBottom | Qt::AlignLeft);
    difference_.view->layout()->setContentsMargins({});
    difference_.view->layout()->setSizeConstraint(QLayout::SetNoConstraint);
    for (SpriteView* view : frameViews()) {
        view->fitLike(*rebuilt_.view);
        for (SpriteView* other : frameViews())
            connect(view, &SpriteView::cameraMoved, other, &SpriteView::setCamera);
        connect(view, &SpriteView::picked, this, [this](QPointF place) { selectChunk(scenes_.chunkInFrameAt(place)); });
    }
    connect(atlas_.view, &SpriteView::picked, this,
            [this](QPointF place) { selectChunk(scenes_.chunkInAtlasAt(place)); });
    connect(sheet_.view, &SpriteView::picked, this, &SpritePanes::pickCell);
    // The grid follows the controls at once, also while the sheet cannot be cut by it.
    connect(&document, &Document::changed, this, [this] { showSheet(sheetSource_); });

    makeModeActions();
    makeDisplayActions();
    makeOverlayActions();
    setMode(Mode::Compare);
}

SpritePanes::Pane SpritePanes::addPane(const char* id, const QString& title, int stretch) {
    const Pane pane{new QWidget, new PaneCaption(title), new SpriteView};
    pane.caption->setObjectName(id);
    pane.view->setObjectName(id);
    pane.view->setAccessibleName(title);
    auto* column = new QVBoxLayout(pane.column);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(pane.caption);
    column->addWidget(pane.view);
    static_cast<QBoxLayout*>(layout())->addWidget(pane.column, stretch);
    return pane;
}

std::array<SpriteView*, 3> SpritePanes::frameViews() const {
    return {original_.view, rebuilt_.view, difference_.view};
}

SpriteView& SpritePanes::mainView() const {
    return *(mode_ == Mode::Compare ? rebuilt_ : mode_ == Mode::Atlas ? atlas_ : sheet_).view;
}

void SpritePanes::makeModeActions() {
    const std::array<std::pair<Command, const char*>, 3> modes{
        {{{"showCompare", tr("&Compare"), {Qt::Key_1}, {}, tr("Original, rebuilt and their difference")}, "compare"},
         {{"showAtlas", tr("&Atlas"), {Qt::Key_2}, {}, tr("The exported pages. Click a chunk to see where it is used")},
          "atlas"},
         {{"showSheet", tr("&Sheet"), {Qt::Key_3}, {}, tr("The source sheet, with its grid")}, "sheet"}}};
    auto* group = new QActionGroup(this);
    for (const auto& [command, icon] : modes) {
        const auto mode = static_cast<Mode>(modeActions_.size());
        modeActions_.append(group->addAction(
            withIcon(makeToggle(command, Qt::Unchecked, this, [this, mode](bool) { setMode(mode); }), icon)));
    }
    zoomActions_ = {
        makeAction({"fit", tr("&Fit"), {Qt::Key_F}, Icon::Frame, tr("Fit into view. The wheel zooms, and a drag pans")},
                   this, [this] { fit(); }),
        makeAction({"zoomIn", tr("Zoom &In"), {Qt::Key_Plus, Qt::Key_Equal}}, this, [this] { mainView().zoomBy(1); }),
        makeAction({"zoomOut", tr("Zoom &Out"), {Qt::Key_Minus}}, this, [this] { mainView().zoomBy(-1); }),
        makeAction({"actualSize", tr("Actual Si&ze"), {Qt::Key_0}}, this, [this] { mainView().showActualSize(); }),
        makeCameraMenu({.pan = [this](QPointF drag) { mainView().panBy(drag * mainView().height()); }}, this)};
}

void SpritePanes::makeDisplayActions() {
    QAction* checkerboard =
        makeToggle({"checkerboard", tr("Checker&board"), {Qt::Key_B}}, Qt::Checked, this, [this](bool isOn) {
            for (SpriteView* view : findChildren<SpriteView*>())
                view->setCheckerboard(isOn);
        });
    QAction* flip =
        makeToggle({"flip", tr("Flip in &X"), {Qt::Key_X}, {}, tr("Face the other way, as the runtime does it")},
                   Qt::Unchecked, this, [this](bool isOn) {
                       scenes_.pose.flip = isOn ? sprites::Flip::X : sprites::Flip::None;
                       showExtent();
                       refresh();
                   });
    QAction* filtering = makeToggle(
        {"filtering", tr("Fi&ltering"), {Qt::Key_I}, {}, tr("Bilinear filtering, as a graphics card does it")},
        Qt::Unchecked, this, [this](bool isOn) {
            scenes_.filter = isOn ? sprites::Filter::Bilinear : sprites::Filter::Nearest;
            refresh();
        });
    displayActions_ = {withIcon(checkerboard, "checker"), withIcon(flip, "flip"), withIcon(filtering, "filter")};
}

void SpritePanes::makeOverlayActions() {
    const std::array<std::pair<Command, ChunkOverlay>, 3> overlays{
        {{{"overlayKinds", tr("C&hunks"), {Qt::Key_C}, {}, tr("Show blank, unique and reused chunks")},
          ChunkOverlay::Kinds},
         {{"overlayUses", tr("&Use Counts"), {Qt::Key_U}, {}, tr("Show how often each stored pixel is drawn")},
          ChunkOverlay::UseCounts},
         {{"overlayChanges", tr("Chan&ges"), {Qt::Key_G}, {}, tr("Show the quads that changed since the frame before")},
          ChunkOverlay::Changes}}};
    auto* group = new QActionGroup(this);
    group->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    for (const auto& [command, overlay] : overlays) {
        overlayActions_.append(
            group->addAction(makeToggle(command, Qt::Unchecked, this, [this, chosen = overlay](bool isOn) {
                scenes_.overlay = isOn ? chosen : ChunkOverlay::None;
                legend_->setOverlay(scenes_.overlay);
                refresh();
            })));
    }
    overlayActions_.front()->trigger();
}

void SpritePanes::setMode(Mode mode) {
    mode_ = mode;
    modeActions_[static_cast<int>(mode)]->setChecked(true);
    sheet_.column->setVisible(mode == Mode::Sheet);
    atlas_.column->setVisible(mode == Mode::Atlas);
    original_.column->setVisible(mode != Mode::Atlas);
    rebuilt_.column->setVisible(mode != Mode::Sheet);
    difference_.column->setVisible(mode == Mode::Compare);
    refresh();
    emit modeChanged(mode);
}

void SpritePanes::showMipLevel(int level) {
    scenes_.mipLevel = level;
    refresh();
}

void SpritePanes::fit() {
    for (SpriteView* view : findChildren<SpriteView*>())
        view->setCamera(std::nullopt);
}

void SpritePanes::showDocument() {
    const SpriteDocument::Built& built = document_.built();
    const bool isAnotherResult = scenes_.result != built.result;
    const bool gainsBlocks =
        built.result && built.result->hasBlocks() && !(scenes_.result && scenes_.result->hasBlocks());
    scenes_.source = built.source ? built.source : document_.source();
    scenes_.result = built.result;
    scenes_.settings = built.project.settings;
    scenes_.mipLevel = std::min(scenes_.mipLevel, built.result ? static_cast<int>(built.result->mips.size()) : 0);
    errorLegend_->setVisible(built.result && built.result->largestError() > 0);
    scenes_.pose.frame = scenes_.frameBefore = 0;
    fittedFrames_.clear();
    // Its tint would hide the very loss that there now is to judge.
    if (gainsBlocks && scenes_.overlay == ChunkOverlay::Kinds)
        overlayActions_.front()->trigger();
    if (isAnotherResult)
        selectChunk(std::nullopt);
    showSheet(sheetSource_);
}

void SpritePanes::setFittedFrames(std::vector<std::uint32_t> frames) {
    fittedFrames_ = std::move(frames);
    showExtent();
}

void SpritePanes::showExtent() {
    QRectF extent;
    for (const std::uint32_t frame : fittedFrames_)
        extent |= scenes_.rectOfFrame(frame);
    for (SpriteView* view : frameViews())
        view->setExtent(extent);
}

void SpritePanes::showFrame(std::uint32_t frame, std::uint32_t frameBefore) {
    scenes_.pose.frame = frame;
    scenes_.frameBefore = frameBefore;
    refresh();
}

void SpritePanes::selectChunk(std::optional<std::uint32_t> chunk) {
    scenes_.selectedChunk = chunk;
    refresh();
    emit chunkSelected();
}

void SpritePanes::showSheet(std::size_t source) {
    if (!document_.isOpen())
        return;
    const std::vector<sprites::Source>& sources = document_.project().import.sources;
    sheetSource_ = std::min(source, sources.size() - 1);
    const sprites::Source& shown = sources[sheetSource_];
    const sprites::Image* image = document_.source()->sheetOf(shown.path);
    firstFrameOfSheet_.reset();
    if (image && shown.grid) {
        sheetScene_ = SpriteScenes::sheet(document_.source(), *image, *shown.grid);
        const sprites::Size cells = shown.grid->cellsIn(image->size());
        sheet_.caption->setDetails(
            fileNameOf(shown.path),
            tr("%1 · %2 cells of %3").arg(sizeText(image->size()), sizeText(cells), sizeText(shown.grid->frame)));
        // Cells are frames only once the sheet has been cut by this very grid.
        const SpriteDocument::Built& built = document_.built();
        const auto& firstFrames = document_.source()->firstFrames;
        const bool isCut = built.source == document_.source() && built.source == scenes_.source &&
                           built.project.import == document_.project().import;
        if (const auto found = firstFrames.find(shown.path); isCut && found != firstFrames.end())
            firstFrameOfSheet_ = found->second;
    } else {
        sheetScene_ = {.sheet = {}, .note = tr("This source is not cut by a grid.")};
        sheet_.caption->setDetails(fileNameOf(shown.path), {});
    }
    sheet_.view->setExtent(sheetScene_.sheet);
    markSheet();
}

void SpritePanes::markSheet() {
    SpriteView::Scene scene = sheetScene_;
    if (const std::size_t cell = firstFrameOfSheet_ ? scenes_.pose.frame - *firstFrameOfSheet_ : scene.marks.size();
        cell < scene.marks.size())
        scene.marks.push_back({scene.marks[cell].rect, selectionColor, Qt::transparent, 2});
    sheet_.view->setScene(std::move(scene));
}

void SpritePanes::pickCell(QPointF place) {
    const auto cell = std::ranges::find_if(sheetScene_.marks,
                                           [&](const SpriteView::Mark& mark) { return mark.rect.contains(place); });
    if (firstFrameOfSheet_ && cell != sheetScene_.marks.end())
        emit framePicked(*firstFrameOfSheet_ + static_cast<std::uint32_t>(cell - sheetScene_.marks.begin()));
}

void SpritePanes::refresh() {
    if (!scenes_.source)
        return;
    original_.view->setScene(scenes_.original());
    rebuilt_.view->setScene(scenes_.rebuilt());
    difference_.view->setScene(scenes_.difference());
    if (mode_ == Mode::Atlas) {
        atlas_.view->setScene(scenes_.atlas());
        atlas_.view->setExtent(atlas_.view->scene().sheet);
    } else if (mode_ == Mode::Sheet) {
        markSheet();
    }
    showCaptions();
}

void SpritePanes::showCaptions() {
    const std::uint32_t index = scenes_.pose.frame;
    const sprites::Frame& frame = scenes_.source->set.frames[index];
    original_.caption->setDetails(
        toQString(frame.name),
        tr("%1 · %2 ms").arg(sizeText(frame.image.size())).arg(qRound(frame.durationMicroseconds / 1e3)));
    for (const Pane& pane : {original_, rebuilt_, atlas_})
        pane.caption->setBadge(scenes_.mipLevel > 0 ? tr("Mip %1").arg(scenes_.mipLevel) : QString());
    if (!scenes_.result) {
        for (const Pane& pane : {rebuilt_, difference_, atlas_})
            pane.caption->setDetails({}, {});
        return;
    }
    const SpriteKind::Result& result = *scenes_.result;
    const runtime::Sprites& pack = result.atlas.sprites;
    const QString texture = toQString(scenes_.settings.texture.name()).replace("x", "×");
    rebuilt_.caption->setDetails((result.hasBlocks() ? texture + ", " : QString()) + toQString(result.strategy.name()),
                                 tr("%1 · %2 redrawn")
                                     .arg(formatCount(pack.frame(index).quadCount, tr("quad"), tr("quads")))
                                     .arg(pack.changes({scenes_.frameBefore}, {index}, nullptr, nullptr, 0).drawCount));
    showDifferenceCaption();

    QString pages = pack.pageCount() == 1 ? sizeText(result.atlas.pages.front().size())
                                          : formatCount(pack.pageCount(), tr("page"), tr("pages"));
    if (const auto exactCount = std::ranges::count(result.textures, false, &sprites::Texture::hasBlocks);
        exactCount > 0 && result.hasBlocks())
        pages = tr("%1, the last %2 exact").arg(pages, exactCount > 1 ? QString::number(exactCount) : tr("one"));
    atlas_.caption->setDetails(tr("click a chunk to see where it is used"),
                               tr("%1 · %2 · %3")
                                   .arg(pages, formatBytes(static_cast<std::size_t>(result.figures.textureBytes)),
                                        formatCount(pack.chunkCount(), tr("chunk"), tr("chunks"))));
}

void SpritePanes::showDifferenceCaption() {
    const SpriteKind::Result& result = *scenes_.result;
    const sprites::MipLevel* mip = scenes_.shownMip();
    const sprites::SeenError& seen = (mip ? mip->errors : result.seenErrors)[scenes_.pose.frame];
    const int error = mip ? seen.largest : result.errors[scenes_.pose.frame];
    const bool isFiltered = scenes_.filter == sprites::Filter::Bilinear;
    QString verdict = error == 0 ? tr("None: every pixel is exact") : tr("Up to %1 of 255").arg(error);
    if (isFiltered && result.atlas.sprites.gutterPixels() == 0)
        verdict = tr("Seams, since there is no gutter");
    else if (isFiltered && error == 0 && !mip && scenes_.settings.trimMarginPixels == 0)
        verdict = tr("At the outline, for lack of a trim margin");
    const QString psnr = error > 0 ? formatDecibels(seen.psnrDecibels()) : QString();
    difference_.caption->setDetails(isFiltered ? tr("filtered") : psnr, verdict);
}

} // namespace posepress
