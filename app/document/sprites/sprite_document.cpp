#include "app/document/sprites/sprite_document.h"

namespace posepress {

const sprites::Image* SpriteKind::Source::sheetOf(const Path& source) const {
    const auto found = std::ranges::find_if(sheets, [&](const auto& sheet) { return sheet.first == source; });
    return found != sheets.end() ? &found->second : nullptr;
}

SpriteKind::Project SpriteKind::projectOf(std::span<const Path> files, const Work& /*work*/) {
    Project project{{sprites::sourcesOf(files)}};
    sprites::guessGridOfLoneImage(project.import);
    return project;
}

std::vector<SpriteKind::Path> SpriteKind::sourcePaths(const Project& project) {
    std::vector<Path> paths;
    std::ranges::transform(project.import.sources, std::back_inserter(paths), &sprites::Source::path);
    return paths;
}

SpriteKind::Source SpriteKind::load(const Project& project, const Work& work) {
    Source loaded{sprites::importSprites(project.import, work), {}};
    for (const sprites::Source& source : project.import.sources) {
        work.throwIfCancelled();
        if (auto sheet = source.grid ? sprites::readSheet(source.path, project.import.colourKey) : std::nullopt)
            loaded.sheets.emplace_back(source.path, std::move(*sheet));
    }
    return loaded;
}

SpriteKind::Result SpriteKind::compress(const Project& project, const Source& source, const Work& work) {
    sprites::SpriteExport built = sprites::buildExport(project, source.set, work);
    sprites::ChunkUses uses(built.atlas.sprites, built.figures.useCounts);
    return {std::move(built), std::move(uses)};
}

SpriteKind::Path SpriteKind::write(const Project& project, const Source& /*source*/, const Result& result,
                                   const Path& folder, const Work& work) {
    work.throwIfCancelled();
    sprites::writeExport(project, result, folder, settingsPathIn(folder));
    return settingsPathIn(folder);
}

} // namespace posepress
