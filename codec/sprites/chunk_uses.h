#pragma once

#include "codec/sprites/image.h"

#include <optional>

/// How much of an atlas is shared. Chunks overlap, so a chunk that one quad draws may still consist of pixels that
/// hundreds of other quads draw too.
namespace posepress::sprites {

[[nodiscard]] Rect rectOf(const runtime::SpriteChunk& chunk);

struct ChunkUses {
    /// `useCounts` is that of the pack's Figures.
    ChunkUses(const runtime::Sprites& sprites, std::span<const std::uint32_t> useCounts);

    /// For each page, an image whose values are how many quads of all frames draw each pixel.
    std::vector<Image> ofPixels;
    /// For each chunk, the mean of that over its pixels.
    std::vector<float> ofChunks;

    /// Whether its pixels are, on the whole, drawn more than once.
    [[nodiscard]] bool isReused(std::uint32_t chunk) const { return ofChunks[chunk] >= 1.5F; }
};

/// The chunk under a pixel of a page: one that `frame` draws if there is one, and otherwise the largest.
[[nodiscard]] std::optional<std::uint32_t> chunkAt(const runtime::Sprites& sprites, std::uint32_t page, int x, int y,
                                                   std::uint32_t frame);

/// The part of a quad that draws pixels of a chunk, as a quad itself; none if it draws none.
[[nodiscard]] std::optional<runtime::SpriteQuad> partDrawnFrom(const runtime::Sprites& sprites,
                                                               const runtime::SpriteQuad& quad, std::uint32_t chunk);

/// For each frame, how many pixels it draws from the chunk's rectangle.
[[nodiscard]] std::vector<std::int64_t> pixelsDrawnFrom(const runtime::Sprites& sprites, std::uint32_t chunk);

} // namespace posepress::sprites
