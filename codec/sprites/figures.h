#pragma once

#include "codec/sprites/compress.h"

namespace posepress::sprites {

struct MeanAndMax {
    double mean = 0;
    std::uint32_t max = 0;
};

/// What the runtime says of a pack, without its pages. Memory counts four bytes to a pixel.
struct Figures {
    /// Of every frame, uncut.
    std::int64_t frameBytes = 0;
    std::int64_t textureBytes = 0;
    MeanAndMax quads;
    /// To be drawn at each step of each looping animation, given the step before.
    MeanAndMax changedQuads;
    /// For each chunk, the quads of all frames that draw it.
    std::vector<std::uint32_t> useCounts;
};

[[nodiscard]] Figures figuresOf(const runtime::Sprites& sprites);

/// For each frame, the largest difference in any channel between what the runtime draws and the source.
[[nodiscard]] std::vector<int> measureErrors(const SpriteSet& set, const Atlas& atlas, const Settings& settings,
                                             const Work& work = {});

} // namespace posepress::sprites
