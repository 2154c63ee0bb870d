#pragma once

#include "app/document/common/asset_document.h"
#include "codec/pipeline/sprites/sprite_pipeline.h"

namespace posepress {

/// It also loads the sheets, for showing their grids.
struct SpriteKind : sprites::SpritePipeline {
    struct Source : sprites::ImportedSprites {
        /// The image of each source that has a grid.
        std::vector<std::pair<Path, sprites::Image>> sheets;

        /// Null if there is none.
        [[nodiscard]] const sprites::Image* sheetOf(const Path& source) const;
    };

    static Source load(const Project& project, InputLog& log, const Work& work);
};

using SpriteDocument = AssetDocument<SpriteKind>;

} // namespace posepress
