#include "app/studio/sprites/sprite_scenes.h"

#include "codec/sprites/working_frame.h"

#include <cmath>

namespace posepress {

using sprites::Filter;
using sprites::Image;
using sprites::Pixel;
using sprites::View;

namespace {

constexpr int tintAlpha = 70;

View viewOf(const SpriteView::Viewport& port, Filter filter) {
    return {{port.size.width(), port.size.height()}, port.origin.x(), port.origin.y(), port.scale, filter};
}

/// Pages and sheets are shown pixel by pixel, unless they are too small for that.
View flatViewOf(const SpriteView::Viewport& port) {
    return viewOf(port, port.scale < 1 ? Filter::Bilinear : Filter::Nearest);
}

QImage toQImage(Image image, sprites::Alpha alpha = sprites::Alpha::Straight) {
    // Blocks can leave premultiplied colour above its alpha, which would overflow in Qt's blending.
    for (Pixel& pixel : alpha == sprites::Alpha::Premultiplied ? image.pixels() : std::span<Pixel>()) {
        const auto capped = [&](int channel) {
            return std::min(sprites::channelOf(pixel, channel), sprites::alphaOf(pixel));
        };
        pixel = sprites::makePixel(capped(0), capped(1), capped(2), sprites::alphaOf(pixel));
    }
    const QImage view(reinterpret_cast<const uchar*>(image.pixels().data()), image.width(), image.height(),
                      alpha == sprites::Alpha::Premultiplied ? QImage::Format_RGBA8888_Premultiplied
                                                             : QImage::Format_RGBA8888);
    return view.convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

QRectF toQRect(const runtime::SpriteQuad& quad) {
    return {QPointF(quad.left, quad.top), QPointF(quad.right, quad.bottom)};
}

QRectF toQRect(const sprites::Rect& rect) {
    return QRect(rect.left, rect.top, rect.width(), rect.height());
}

Pixel toPixel(QRgb rgb, unsigned alpha = 255) {
    return sprites::makePixel(rgb >> 16U & 0xFFU, rgb >> 8U & 0xFFU, rgb & 0xFFU, alpha);
}

SpriteView::Mark tinted(const QRectF& rect, QColor colour, int outlineWidth = 1) {
    QColor fill = colour;
    fill.setAlpha(tintAlpha);
    return {rect, colour, fill, outlineWidth};
}

/// Covers the picture with the colours of `counts`, through which its shapes still show. Gutters are left out.
void paintUses(Image& picture, const Image& counts) {
    Pixel lastCount = 0;
    Pixel colour = 0;
    for (std::size_t index = 0; index < counts.pixels().size(); ++index) {
        const Pixel count = counts.pixels()[index];
        Pixel& pixel = picture.pixels()[index];
        if (count == 0) {
            pixel = 0;
            continue;
        }
        if (std::exchange(lastCount, count) != count)
            colour = toPixel(ChunkLegend::colorOfUses(count));
        const unsigned light = 150 + (70 + sprites::channelOf(pixel, 1) / 7) * sprites::alphaOf(pixel) / 255;
        const auto lit = [&](int channel) { return sprites::channelOf(colour, channel) * light / 256; };
        pixel = sprites::makePixel(lit(0), lit(1), lit(2), 255);
    }
}

View unfiltered(View view) {
    view.filter = Filter::Nearest;
    return view;
}

} // namespace

QRectF SpriteScenes::rectOfFrame(std::uint32_t frame) const {
    const sprites::Frame& shown = source->set.frames[frame];
    const QRectF rect = toQRect(shown.image.rect()).translated(-shown.pivot.x, -shown.pivot.y);
    return sprites::flipsX(pose.flip) ? rect.translated(-rect.left() - rect.right(), 0) : rect;
}

std::vector<runtime::SpriteQuad> SpriteScenes::quads() const {
    std::vector<runtime::SpriteQuad> list(pack().maxQuadCount());
    list.resize(pack().quads(pose, list.data(), pack().maxQuadCount()));
    return list;
}

const sprites::MipLevel* SpriteScenes::shownMip() const {
    return mipLevel > 0 ? &result->mips[static_cast<std::size_t>(mipLevel - 1)] : nullptr;
}

std::span<const Image> SpriteScenes::decodedPages() const {
    return shownMip() ? shownMip()->pages.decoded : result->atlas.pages;
}

Image SpriteScenes::drawRebuilt(View view) const {
    view.mipLevel = mipLevel;
    return sprites::renderPose(pack(), decodedPages(), pose, view);
}

Image SpriteScenes::drawOriginal(View view) const {
    view.mipLevel = mipLevel;
    if (const sprites::MipLevel* mip = shownMip())
        return sprites::renderPose(pack(), mip->pages.exact, pose, view);
    const sprites::Frame& frame = source->set.frames[pose.frame];
    return sprites::renderWhole(sprites::withAlphaMode(frame.image, settings), frame.pivot, pose.flip, view);
}

SpriteView::Scene SpriteScenes::original() const {
    return {.sheet = rectOfFrame(pose.frame),
            .draw =
                [*this](const SpriteView::Viewport& port) {
                    return toQImage(drawOriginal(viewOf(port, filter)), settings.alpha);
                },
            .pivot = overlay == ChunkOverlay::None ? std::nullopt : std::optional(QPointF())};
}

std::vector<SpriteView::Mark> SpriteScenes::overlayMarks(std::span<const runtime::SpriteQuad> shown) const {
    std::vector<runtime::SpriteQuad> erased(overlay == ChunkOverlay::Changes ? pack().maxQuadCount() : 0);
    std::vector<runtime::SpriteQuad> drawn(erased.size());
    if (!drawn.empty())
        drawn.resize(pack()
                         .changes({frameBefore, pose.flip}, pose, erased.data(), drawn.data(), pack().maxQuadCount())
                         .drawCount);

    std::vector<SpriteView::Mark> marks;
    // The changed quads come in the order of the frame's.
    auto nextDrawn = drawn.begin();
    for (const runtime::SpriteQuad& quad : shown) {
        const bool isDrawn = nextDrawn != drawn.end() && toQRect(*nextDrawn) == toQRect(quad);
        nextDrawn += isDrawn;
        if (overlay == ChunkOverlay::Kinds)
            marks.push_back(tinted(toQRect(quad), result->uses.isReused(quad.chunk) ? ChunkLegend::reusedColor
                                                                                    : ChunkLegend::uniqueColor));
        else if (overlay == ChunkOverlay::Changes)
            marks.push_back(tinted(toQRect(quad), isDrawn ? ChunkLegend::changedColor : ChunkLegend::keptColor));
        else if (overlay == ChunkOverlay::UseCounts)
            marks.push_back({toQRect(quad), QColor(0, 0, 0, 110)});
    }
    return marks;
}

SpriteView::Scene SpriteScenes::rebuilt() const {
    if (!result)
        return {.sheet = rectOfFrame(pose.frame)};
    const std::vector<runtime::SpriteQuad> shown = quads();
    SpriteView::Scene scene{rectOfFrame(pose.frame), nullptr, overlayMarks(shown)};
    scene.draw = [*this](const SpriteView::Viewport& port) {
        const View view = viewOf(port, filter);
        Image picture = drawRebuilt(view);
        if (overlay == ChunkOverlay::UseCounts) {
            Image counts(view.target);
            for (const runtime::SpriteQuad& quad : quads())
                sprites::drawQuad(counts, quad, result->uses.ofPixels[quad.page], unfiltered(view));
            paintUses(picture, counts);
        }
        return toQImage(std::move(picture), pack().alpha());
    };
    scene.describe = [*this](QPointF place) { return describeChunk(chunkInFrameAt(place)); };
    if (overlay != ChunkOverlay::None)
        std::ranges::transform(shown, std::back_inserter(scene.unhatched.emplace()),
                               [](const runtime::SpriteQuad& quad) { return toQRect(quad); });
    for (const runtime::SpriteQuad& quad : shown) {
        if (const auto part = selectedChunk ? sprites::partDrawnFrom(pack(), quad, *selectedChunk) : std::nullopt)
            scene.marks.push_back(tinted(toQRect(*part), selectionColor, 2));
    }
    return scene;
}

SpriteView::Scene SpriteScenes::difference() const {
    if (!result)
        return {.sheet = rectOfFrame(pose.frame)};
    const auto draw = [*this](const SpriteView::Viewport& port) {
        const View view = viewOf(port, filter);
        Image picture = drawOriginal(view);
        const Image other = drawRebuilt(view);
        const bool hasBlocks = result->hasBlocks();
        // Filter weights can round apart by one step.
        const int noise = filter == Filter::Bilinear ? 1 : 0;
        std::ranges::transform(picture.pixels(), other.pixels(), picture.pixels().begin(), [&](Pixel a, Pixel b) {
            const int step =
                hasBlocks ? sprites::seenDifference(a, b, pack().alpha()) : sprites::visibleDifference(a, b);
            if (step > noise)
                return toPixel(ChunkLegend::colorOfError(step));
            const unsigned ghost = 14 + (14 + sprites::channelOf(a, 1) / 8) * sprites::alphaOf(a) / 255;
            return sprites::makePixel(ghost, ghost, ghost + 3, 255);
        });
        return toQImage(std::move(picture));
    };
    return {rectOfFrame(pose.frame), draw};
}

QRectF SpriteScenes::rectOfPage(std::uint32_t page) const {
    // The first page is the fullest, but another can be wider or taller.
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    for (std::uint32_t index = 0; index < pack().pageCount(); ++index) {
        width = std::max(width, pack().page(index).width);
        height = std::max(height, pack().page(index).height);
    }
    const auto columns = static_cast<std::uint32_t>(std::ceil(std::sqrt(pack().pageCount())));
    const std::uint32_t gap = width / 32 + 2;
    const std::uint32_t row = page / columns;
    return {QPointF(page % columns * (width + gap), row * (height + gap)),
            QSizeF(pack().page(page).width, pack().page(page).height)};
}

QRectF SpriteScenes::rectInAtlas(std::uint32_t chunk) const {
    const runtime::SpriteChunk found = pack().chunk(chunk);
    return toQRect(sprites::rectOf(found)).translated(rectOfPage(found.page).topLeft());
}

SpriteView::Scene SpriteScenes::atlas() const {
    if (!result || pack().pageCount() == 0)
        return {.sheet = {}, .note = result ? tr("Every frame is blank, so there are no pages.") : QString()};
    SpriteView::Scene scene;
    std::vector<QRectF> pages;
    for (std::uint32_t page = 0; page < pack().pageCount(); ++page)
        scene.sheet |= pages.emplace_back(rectOfPage(page));
    scene.unhatched = pages;
    scene.describe = [*this](QPointF place) { return describeChunk(chunkInAtlasAt(place)); };
    scene.draw = [*this, pages](const SpriteView::Viewport& port) {
        const View view = flatViewOf(port);
        Image picture(view.target);
        Image counts(overlay == ChunkOverlay::UseCounts ? view.target : sprites::Size{});
        for (std::size_t page = 0; page < pages.size(); ++page) {
            const auto edge = [](double value) { return static_cast<float>(value); };
            const QRectF& rect = pages[page];
            const runtime::SpriteQuad quad{
                edge(rect.left()), edge(rect.top()), edge(rect.right()), edge(rect.bottom()), 0, 0, 1, 1};
            sprites::drawQuad(picture, quad, decodedPages()[page], view);
            sprites::drawQuad(counts, quad, result->uses.ofPixels[page], unfiltered(view));
        }
        paintUses(picture, counts);
        return toQImage(std::move(picture), pack().alpha());
    };

    // The frame's own chunks, in the colours that they have there.
    const std::vector<runtime::SpriteQuad> shown = quads();
    const std::vector<SpriteView::Mark> inFrame = overlayMarks(shown);
    const bool isColoured = overlay == ChunkOverlay::Kinds || overlay == ChunkOverlay::Changes;
    for (std::size_t index = 0; index < shown.size(); ++index) {
        const runtime::SpriteChunk chunk = pack().chunk(shown[index].chunk);
        const QRectF rect = toQRect(sprites::rectOf(chunk)).translated(pages[chunk.page].topLeft());
        scene.marks.push_back(isColoured ? tinted(rect, inFrame[index].outline) : SpriteView::Mark{rect, Qt::white});
    }
    if (selectedChunk)
        scene.marks.push_back(tinted(rectInAtlas(*selectedChunk), selectionColor, 2));
    return scene;
}

SpriteView::Scene SpriteScenes::sheet(const std::shared_ptr<const SpriteKind::Source>& owner, const Image& image,
                                      const sprites::SheetGrid& grid) {
    SpriteView::Scene scene{toQRect(image.rect()), [owner, &image](const SpriteView::Viewport& port) {
                                return toQImage(sprites::renderWhole(image, {}, sprites::Flip::None, flatViewOf(port)));
                            }};
    const sprites::Size cells = grid.cellsIn(image.size());
    const auto count =
        static_cast<int>(std::min<std::int64_t>(cells.area(), grid.count.value_or(sprites::frameCountRange.max)));
    scene.unhatched.emplace();
    for (int index = 0; index < count; ++index) {
        const QRectF cell = toQRect(grid.cell(index % cells.width, index / cells.width));
        scene.marks.push_back({cell, ChunkLegend::reusedColor, Qt::transparent, 1, QString::number(index)});
        scene.unhatched->push_back(cell);
    }
    return scene;
}

std::optional<std::uint32_t> SpriteScenes::chunkInFrameAt(QPointF place) const {
    for (const runtime::SpriteQuad& quad : result ? quads() : std::vector<runtime::SpriteQuad>()) {
        if (toQRect(quad).contains(place))
            return quad.chunk;
    }
    return std::nullopt;
}

std::optional<std::uint32_t> SpriteScenes::chunkInAtlasAt(QPointF place) const {
    for (std::uint32_t page = 0; result && page < pack().pageCount(); ++page) {
        if (const QRectF rect = rectOfPage(page); rect.contains(place))
            return sprites::chunkAt(pack(), page, static_cast<int>(place.x() - rect.left()),
                                    static_cast<int>(place.y() - rect.top()), pose.frame);
    }
    return std::nullopt;
}

QString SpriteScenes::describeChunk(std::optional<std::uint32_t> chunk) const {
    if (!chunk)
        return {};
    const runtime::SpriteChunk found = pack().chunk(*chunk);
    const int uses = qRound(result->uses.ofChunks[*chunk]);
    const bool isKeptExact = result->hasBlocks() && !result->textures[found.page].hasBlocks();
    return tr("Chunk %1: %2×%3 on page %4\n").arg(*chunk).arg(found.width).arg(found.height).arg(found.page) +
           (isKeptExact ? tr("It is kept out of blocks\n") : QString()) +
           (uses == 1 ? tr("Its pixels are drawn once") : tr("Its pixels are drawn %L1 times").arg(uses));
}

} // namespace posepress
