#pragma once

#include "codec/sprites/compress.h"
#include "codec/sprites/texture/seen_error.h"

namespace posepress::sprites {

struct MeanAndMax {
    double mean = 0;
    std::uint32_t max = 0;
};

/// What the runtime says of a pack, without its pages.
struct Figures {
    /// Of every frame, uncut, at four bytes to a pixel.
    std::int64_t frameBytes = 0;
    /// Of the pages as a graphics card holds them, mip levels included.
    std::int64_t textureBytes = 0;
    MeanAndMax quads;
    /// To be drawn at each step of each looping animation, given the step before.
    MeanAndMax changedQuads;
    /// For each chunk, the quads of all frames that draw it.
    std::vector<std::uint32_t> useCounts;
};

[[nodiscard]] Size sizeOf(const runtime::SpritePage& page);
/// `textures` has one for each page, or none for pages of plain pixels.
[[nodiscard]] Figures figuresOf(const runtime::Sprites& sprites, std::span<const Texture> textures = {});

/// For each frame, the largest difference in any channel between what the runtime draws and the source.
[[nodiscard]] std::vector<int> measureErrors(const SpriteSet& set, const Atlas& atlas, const Settings& settings,
                                             const Work& work = {});
/// For each frame, what a player sees of that difference.
[[nodiscard]] std::vector<SeenError> measureSeenErrors(const SpriteSet& set, const Atlas& atlas,
                                                       const Settings& settings, const Work& work = {});

/// One mip level of every page.
struct MipPages {
    /// Before they were put into blocks.
    std::vector<Image> exact;
    std::vector<Image> decoded;
};

/// For each frame as a mip level draws it, what the level's blocks lose.
[[nodiscard]] std::vector<SeenError> measureMipErrors(const runtime::Sprites& sprites, const MipPages& pages, int level,
                                                      const Work& work = {});

} // namespace posepress::sprites
