#pragma once

#include "codec/core/work.h"
#include "codec/io/file_stamps.h"
#include "codec/io/sprites/sprite_project.h"

#include <map>

namespace posepress::sprites {

struct ImportedSprites {
    SpriteSet set;
    /// Each names its file.
    std::vector<std::string> warnings;
    /// Where the frames of each sheet begin.
    std::map<std::filesystem::path, std::uint32_t> firstFrames;
};

/// Sources for the paths that a user names, with images in natural order. Every still image gets `grid`, if given.
[[nodiscard]] std::vector<Source> sourcesOf(std::span<const std::filesystem::path> paths,
                                            const std::optional<SheetGrid>& grid = std::nullopt);

/// If the one source is a still image without a grid, gives it the guessed one. Says whether it did.
bool guessGridOfLoneImage(Import& import);

/// The pixels of a still image, or of the first in a folder, for showing a grid. Throws Error, naming file and cause.
[[nodiscard]] std::optional<Image> readSheet(const std::filesystem::path& path, std::optional<Pixel> colourKey);

/// Throws Error, naming the file and the cause.
[[nodiscard]] ImportedSprites importSprites(const Import& import, const Work& work = {}, InputLog* log = nullptr);

} // namespace posepress::sprites
