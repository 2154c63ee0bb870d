#pragma once

#include "codec/io/sprites/sprite_folder.h"
#include "codec/io/sprites/sprite_import.h"
#include "codec/pipeline/common/pipeline.h"
#include "codec/sprites/chunk_uses.h"
#include "codec/sprites/figures.h"

namespace posepress::sprites {

struct MipLevel {
    MipPages pages;
    /// For each frame.
    std::vector<SeenError> errors;
};

/// The files of an export, and what they give when they are read again.
struct SpriteExport {
    /// Its pages are decoded from `pageFiles`.
    Atlas atlas;
    std::vector<Bytes> pageFiles;
    /// For each page.
    std::vector<Texture> textures;
    std::string json;
    Strategy strategy;
    std::int64_t trimmedBytes = 0;
    Figures figures;
    ChunkUses uses;
    /// For each frame, the most that a channel of a pixel is off. Blocks keep no colour that alpha hides, so with them
    /// it is what a player sees.
    std::vector<int> errors = {};
    std::vector<SeenError> seenErrors = {};
    /// The most that a channel is off before there are blocks, which the tolerance bounds.
    int largestMergeError = 0;
    /// From level 1 on.
    std::vector<MipLevel> mips = {};

    /// Whether any page has them.
    [[nodiscard]] bool hasBlocks() const { return std::ranges::any_of(textures, &Texture::hasBlocks); }
    [[nodiscard]] std::size_t pageFileBytes() const;
    /// The pages and the pack, which is what a game that uses the runtime ships.
    [[nodiscard]] std::size_t diskBytes() const { return pageFileBytes() + atlas.pack.bytes().size(); }
    [[nodiscard]] int largestError() const { return std::ranges::max(errors); }
    /// Over all frames. None if they are exact.
    [[nodiscard]] std::optional<double> psnrDecibels() const { return SeenError::sumOf(seenErrors).psnrDecibels(); }
    [[nodiscard]] std::optional<double> worstFramePsnrDecibels() const;
};

/// Compresses, and compares every frame with its source. Throws Error, naming the first source.
[[nodiscard]] SpriteExport buildExport(const SpriteProject& project, const SpriteSet& set, const Work& work = {});

/// Why the result is below the least PSNR that the settings ask for, if it is.
[[nodiscard]] std::optional<std::string> describeShortfall(const Settings& settings, const SpriteExport& result);

struct SpritePipeline {
    using Project = SpriteProject;
    using Source = ImportedSprites;
    using Result = SpriteExport;

    static constexpr auto readSettings = readSpriteSettings;
    static constexpr auto settingsText = spriteSettingsText;
    static Project projectOf(std::span<const Path> inputs);
    static Paths sourcePaths(const Project& project) { return pathsOfSources(project.import.sources); }
    static bool loadsSame(const Project& a, const Project& b) { return a.import == b.import; }

    static Source load(const Project& project, InputLog& log, const Work& work) {
        return importSprites(project.import, work, &log);
    }
    static Result encode(const Project& project, const Source& source, const Encoding& encoding) {
        return buildExport(project, source.set, encoding.work);
    }
    static std::size_t memoryBytes(const Result& result);
    static OutputSet files(const Project& project, const Source& source, const Result& result, const Path& folder);
};

} // namespace posepress::sprites
