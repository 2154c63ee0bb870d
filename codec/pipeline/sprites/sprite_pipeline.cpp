#include "codec/pipeline/sprites/sprite_pipeline.h"

#include "codec/io/sprites/image_file.h"
#include "codec/io/sprites/sprite_json.h"

namespace posepress::sprites {

std::size_t SpriteExport::pageFileBytes() const {
    std::size_t bytes = 0;
    for (const Bytes& file : pageFiles)
        bytes += file.size();
    return bytes;
}

SpriteExport buildExport(const SpriteProject& project, const SpriteSet& set, const Work& work) {
    return namingFile(project.import.sources.front().path, [&] {
        Compressed compressed = compress(set, project.settings, work);
        Atlas& atlas = compressed.atlas;
        std::vector<Bytes> files(atlas.pages.size());
        parallelFor(files.size(), work.quiet(), [&](std::size_t page, const Work&) {
            files[page] = encodePng(atlas.pages[page]);
            atlas.pages[page] = std::move(ImageFile(files[page]).decode().front());
        });
        std::vector<int> errors = measureErrors(set, atlas, project.settings, work.quiet());
        const runtime::Sprites sprites = atlas.sprites;
        const Figures figures = figuresOf(sprites);
        return SpriteExport{
            std::move(atlas),        std::move(files), spritesJsonText(sprites), compressed.strategy,
            compressed.trimmedBytes, figures,          std::move(errors),        {sprites, figures.useCounts}};
    });
}

SpriteProject SpritePipeline::projectOf(std::span<const Path> inputs) {
    Project project{{sourcesOf(inputs)}};
    guessGridOfLoneImage(project.import);
    return project;
}

} // namespace posepress::sprites
