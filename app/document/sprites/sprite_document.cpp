#include "app/document/sprites/sprite_document.h"

namespace posepress {

const sprites::Image* SpriteKind::Source::sheetOf(const Path& source) const {
    const auto found = std::ranges::find_if(sheets, [&](const auto& sheet) { return sheet.first == source; });
    return found != sheets.end() ? &found->second : nullptr;
}

SpriteKind::Source SpriteKind::load(const Project& project, InputLog& log, const Work& work) {
    Source loaded{SpritePipeline::load(project, log, work), {}};
    for (const sprites::Source& source : project.import.sources) {
        work.throwIfCancelled();
        if (auto sheet = source.grid ? sprites::readSheet(source.path, project.import.colourKey) : std::nullopt)
            loaded.sheets.emplace_back(source.path, std::move(*sheet));
    }
    return loaded;
}

} // namespace posepress
