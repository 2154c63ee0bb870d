#pragma once

#include "app/document/common/asset_document.h"
#include "codec/io/sprites/sprite_export.h"
#include "codec/io/sprites/sprite_import.h"
#include "codec/sprites/chunk_uses.h"

namespace posepress {

struct SpriteKind {
    using Project = sprites::SpriteProject;
    using Path = std::filesystem::path;

    struct Source : sprites::ImportedSprites {
        /// The image of each source that has a grid.
        std::vector<std::pair<Path, sprites::Image>> sheets;

        /// Null if there is none.
        [[nodiscard]] const sprites::Image* sheetOf(const Path& source) const;
    };

    struct Result : sprites::SpriteExport {
        sprites::ChunkUses uses;
    };

    static Project projectOf(std::span<const Path> files, const Work& work);
    static Project readSettings(const Path& file) { return sprites::readSpriteSettings(file); }
    static std::string settingsText(const Project& project, const Path& file) {
        return sprites::spriteSettingsText(project, file);
    }
    static std::vector<Path> sourcePaths(const Project& project);
    static std::vector<Path> filesRead(const Project& project) { return sprites::filesRead(project.import); }
    static bool loadsSame(const Project& a, const Project& b) { return a.import == b.import; }
    static Source load(const Project& project, const Work& work);
    static Result compress(const Project& project, const Source& source, const Work& work);

    /// Where an export to a folder puts its settings.
    static Path settingsPathIn(const Path& folder) { return settingsPathFor(folder / sprites::packFileName); }
    static Path write(const Project& project, const Source& source, const Result& result, const Path& folder,
                      const Work& work);
};

using SpriteDocument = AssetDocument<SpriteKind>;

} // namespace posepress
