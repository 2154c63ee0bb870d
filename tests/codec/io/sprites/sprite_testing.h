#pragma once

#include "codec/io/sprites/image_file.h"
#include "codec/io/sprites/sprite_import.h"

#include <utility>

namespace posepress::testing {

inline std::string png(const sprites::Image& image) {
    return std::string(asText(sprites::encodePng(image)));
}

/// "walk:0,1 idle:2".
inline std::string animationsOf(const sprites::SpriteSet& set) {
    std::string text;
    for (const sprites::Animation& animation : set.animations) {
        text += (text.empty() ? "" : " ") + animation.name;
        char separator = ':';
        for (const std::uint32_t frame : animation.steps())
            text += std::exchange(separator, ',') + std::to_string(frame);
    }
    return text;
}

inline sprites::ImportedSprites importOf(const std::vector<std::filesystem::path>& paths,
                                         const std::optional<sprites::SheetGrid>& grid = std::nullopt) {
    return sprites::importSprites({sprites::sourcesOf(paths, grid)});
}

} // namespace posepress::testing
