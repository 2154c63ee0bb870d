#include "codec/sprites/chunk_uses.h"

#include <numeric>

namespace posepress::sprites {
namespace {

Rect overlapOf(const runtime::SpriteChunk& a, const runtime::SpriteChunk& b) {
    const Rect overlap = rectOf(a).within(rectOf(b));
    return a.page != b.page || overlap.isEmpty() ? Rect{} : overlap;
}

} // namespace

Rect rectOf(const runtime::SpriteChunk& chunk) {
    return Rect::at(static_cast<int>(chunk.x), static_cast<int>(chunk.y),
                    {static_cast<int>(chunk.width), static_cast<int>(chunk.height)});
}

ChunkUses::ChunkUses(const runtime::Sprites& sprites, std::span<const std::uint32_t> useCounts) {
    for (std::uint32_t index = 0; index < sprites.pageCount(); ++index)
        ofPixels.emplace_back(
            Size{static_cast<int>(sprites.page(index).width), static_cast<int>(sprites.page(index).height)});
    const auto forRows = [&](std::uint32_t index, const auto& visit) {
        const runtime::SpriteChunk chunk = sprites.chunk(index);
        const Rect rect = rectOf(chunk);
        for (int y = rect.top; y < rect.bottom; ++y)
            visit(std::span(ofPixels[chunk.page].row(y) + rect.left, chunk.width));
    };
    for (std::uint32_t index = 0; index < sprites.chunkCount(); ++index) {
        forRows(index, [uses = useCounts[index]](std::span<Pixel> row) {
            for (Pixel& count : row)
                count += uses;
        });
    }
    for (std::uint32_t index = 0; index < sprites.chunkCount(); ++index) {
        std::uint64_t sum = 0;
        forRows(index, [&](std::span<const Pixel> row) { sum = std::accumulate(row.begin(), row.end(), sum); });
        ofChunks.push_back(static_cast<float>(sum) / static_cast<float>(rectOf(sprites.chunk(index)).area()));
    }
}

std::optional<std::uint32_t> chunkAt(const runtime::Sprites& sprites, std::uint32_t page, int x, int y,
                                     std::uint32_t frame) {
    const auto areaIfHit = [&](std::uint32_t index) {
        const runtime::SpriteChunk chunk = sprites.chunk(index);
        return chunk.page == page && rectOf(chunk).contains(Rect::at(x, y, {1, 1})) ? rectOf(chunk).area() : 0;
    };
    for (std::uint32_t index = 0; index < sprites.frame(frame).quadCount; ++index) {
        if (const std::uint32_t chunk = sprites.quad({frame}, index).chunk; areaIfHit(chunk) > 0)
            return chunk;
    }
    std::optional<std::uint32_t> largest;
    for (std::uint32_t index = 0; index < sprites.chunkCount(); ++index) {
        if (areaIfHit(index) > (largest ? areaIfHit(*largest) : 0))
            largest = index;
    }
    return largest;
}

std::optional<runtime::SpriteQuad> partDrawnFrom(const runtime::Sprites& sprites, const runtime::SpriteQuad& quad,
                                                 std::uint32_t chunk) {
    const runtime::SpriteChunk own = sprites.chunk(quad.chunk);
    const Rect overlap = overlapOf(own, sprites.chunk(chunk));
    if (overlap.isEmpty())
        return std::nullopt;
    const Rect whole = rectOf(own);
    runtime::SpriteQuad part = quad;
    const auto narrow = [](float& from, float& to, float& textureFrom, float& textureTo, int before, int after) {
        if (textureFrom > textureTo)
            std::swap(before, after);
        const float perPixel = (textureTo - textureFrom) / (to - from);
        from += static_cast<float>(before);
        to -= static_cast<float>(after);
        textureFrom += perPixel * static_cast<float>(before);
        textureTo -= perPixel * static_cast<float>(after);
    };
    narrow(part.left, part.right, part.uLeft, part.uRight, overlap.left - whole.left, whole.right - overlap.right);
    narrow(part.top, part.bottom, part.vTop, part.vBottom, overlap.top - whole.top, whole.bottom - overlap.bottom);
    return part;
}

std::vector<std::int64_t> pixelsDrawnFrom(const runtime::Sprites& sprites, std::uint32_t chunk) {
    const runtime::SpriteChunk wanted = sprites.chunk(chunk);
    std::vector<std::int64_t> pixels(sprites.frameCount());
    for (std::uint32_t frame = 0; frame < pixels.size(); ++frame) {
        const std::uint32_t quadCount = sprites.frame(frame).quadCount;
        for (std::uint32_t index = 0; index < quadCount; ++index)
            pixels[frame] += overlapOf(sprites.chunk(sprites.quad({frame}, index).chunk), wanted).area();
    }
    return pixels;
}

} // namespace posepress::sprites
