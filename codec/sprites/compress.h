#pragma once

#include "codec/core/loaded_pack.h"
#include "codec/core/work.h"
#include "codec/sprites/settings.h"
#include "codec/sprites/sprite_set.h"
#include "codec/sprites/texture/astc_codec.h"

namespace posepress::sprites {

/// The way of cutting that was used. The auto method tries them all.
struct Strategy {
    enum class Kind : std::uint8_t { Trimming, Grid, Adaptive };

    Kind kind = Kind::Trimming;
    /// Of a grid.
    Size cell = {};

    /// "adaptive cuts", "8x8 grid" or "plain trimming".
    [[nodiscard]] std::string name() const;
};

/// What a game has once it has loaded the pack and its pages.
struct Atlas {
    /// Throws Error with the cause if the runtime refuses the pack.
    Atlas(LoadedPack loadedPack, std::vector<Image> loadedPages);

    LoadedPack pack;
    runtime::Sprites sprites;
    std::vector<Image> pages;
};

struct Compressed {
    Atlas atlas;
    Strategy strategy;
    /// Of the pages that plain trimming would need, if it was tried.
    std::int64_t trimmedBytes = 0;
    /// For each level of each page that is in blocks. Those pages come first; the atlas has them as they were before.
    std::vector<std::vector<AstcBlocks>> blocks = {};
};

/// Throws Error for settings out of range, and past the limit on pages.
[[nodiscard]] Compressed compress(const SpriteSet& set, Settings settings, const Work& work = {});

} // namespace posepress::sprites
