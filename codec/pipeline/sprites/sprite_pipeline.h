#pragma once

#include "codec/io/sprites/sprite_folder.h"
#include "codec/io/sprites/sprite_import.h"
#include "codec/pipeline/common/pipeline.h"
#include "codec/sprites/chunk_uses.h"
#include "codec/sprites/figures.h"

namespace posepress::sprites {

/// The files of an export, and what they give when they are read again.
struct SpriteExport {
    /// Its pages are decoded from `pageFiles`.
    Atlas atlas;
    std::vector<Bytes> pageFiles;
    std::string json;
    Strategy strategy;
    std::int64_t trimmedBytes = 0;
    Figures figures;
    /// For each frame, the most that a channel of a pixel is off.
    std::vector<int> errors;
    ChunkUses uses;

    [[nodiscard]] std::size_t pageFileBytes() const;
    /// The pages and the pack, which is what a game that uses the runtime ships.
    [[nodiscard]] std::size_t diskBytes() const { return pageFileBytes() + atlas.pack.bytes().size(); }
    [[nodiscard]] int largestError() const { return std::ranges::max(errors); }
};

/// Compresses, and compares every frame with its source. Throws Error, naming the first source.
[[nodiscard]] SpriteExport buildExport(const SpriteProject& project, const SpriteSet& set, const Work& work = {});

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
    static std::size_t memoryBytes(const Result& result) {
        return 2 * static_cast<std::size_t>(result.figures.textureBytes) + result.diskBytes() + result.json.size();
    }
    static OutputSet files(const Project& /*project*/, const Source& /*source*/, const Result& result,
                           const Path& folder) {
        return folderOf(folder, result.atlas.pack.bytes(), result.json, result.pageFiles);
    }
};

} // namespace posepress::sprites
