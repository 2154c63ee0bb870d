#pragma once

#include "app/document/sprites/sprite_document.h"
#include "codec/sprites/render.h"
#include "viewers/sprites/sprite_view.h"
#include "widgets/sprites/chunk_legend.h"

#include <QCoreApplication>

namespace posepress {

/// What the views of the sprite workspace show at one moment. Frames are placed with their pivot at the origin.
class SpriteScenes {
    Q_DECLARE_TR_FUNCTIONS(SpriteScenes)

public:
    /// The source is never null while a project is open. The result is null until there is one.
    std::shared_ptr<const SpriteKind::Source> source;
    std::shared_ptr<const SpriteKind::Result> result;
    sprites::Settings settings;

    runtime::SpritePose pose{0};
    std::uint32_t frameBefore = 0;
    sprites::Filter filter = sprites::Filter::Nearest;
    /// One that the result has. Beyond 0, the original is that level before it was put into blocks.
    int mipLevel = 0;
    ChunkOverlay overlay = ChunkOverlay::None;
    std::optional<std::uint32_t> selectedChunk;

    [[nodiscard]] SpriteView::Scene original() const;
    [[nodiscard]] SpriteView::Scene rebuilt() const;
    [[nodiscard]] SpriteView::Scene difference() const;
    /// All pages, in rows.
    [[nodiscard]] SpriteView::Scene atlas() const;
    /// `image` is kept alive by `owner`.
    [[nodiscard]] static SpriteView::Scene sheet(const std::shared_ptr<const SpriteKind::Source>& owner,
                                                 const sprites::Image& image, const sprites::SheetGrid& grid);

    /// Null at full size.
    [[nodiscard]] const sprites::MipLevel* shownMip() const;
    [[nodiscard]] QRectF rectOfFrame(std::uint32_t frame) const;
    [[nodiscard]] std::optional<std::uint32_t> chunkInFrameAt(QPointF place) const;
    [[nodiscard]] std::optional<std::uint32_t> chunkInAtlasAt(QPointF place) const;
    [[nodiscard]] QRectF rectInAtlas(std::uint32_t chunk) const;
    [[nodiscard]] QString describeChunk(std::optional<std::uint32_t> chunk) const;

private:
    [[nodiscard]] const runtime::Sprites& pack() const { return result->atlas.sprites; }
    [[nodiscard]] std::vector<runtime::SpriteQuad> quads() const;
    [[nodiscard]] QRectF rectOfPage(std::uint32_t page) const;
    [[nodiscard]] sprites::Image drawOriginal(sprites::View view) const;
    [[nodiscard]] sprites::Image drawRebuilt(sprites::View view) const;
    [[nodiscard]] std::span<const sprites::Image> decodedPages() const;
    [[nodiscard]] std::vector<SpriteView::Mark> overlayMarks(std::span<const runtime::SpriteQuad> shown) const;
};

} // namespace posepress
