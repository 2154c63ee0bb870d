#include "codec/pipeline/sprites/sprite_pipeline.h"

#include "codec/io/sprites/sprite_json.h"
#include "codec/io/text.h"
#include "codec/pipeline/sprites/page_files.h"

#include <cmath>

namespace posepress::sprites {
namespace {

void measureLoss(SpriteExport& built, const SpriteSet& set, const Settings& settings, const Work& work) {
    if (built.hasBlocks()) {
        built.seenErrors = measureSeenErrors(set, built.atlas, settings, work);
        std::ranges::transform(built.seenErrors, std::back_inserter(built.errors), &SeenError::largest);
        return;
    }
    built.errors = measureErrors(set, built.atlas, settings, work);
    built.seenErrors = built.largestError() > 0 ? measureSeenErrors(set, built.atlas, settings, work)
                                                : std::vector<SeenError>(set.frames.size());
}

} // namespace

std::size_t SpriteExport::pageFileBytes() const {
    std::size_t bytes = 0;
    for (const Bytes& file : pageFiles)
        bytes += file.size();
    return bytes;
}

std::optional<double> SpriteExport::worstFramePsnrDecibels() const {
    std::optional<double> worst;
    for (const SeenError& error : seenErrors) {
        if (const std::optional<double> decibels = error.psnrDecibels(); decibels && (!worst || *decibels < *worst))
            worst = decibels;
    }
    return worst;
}

SpriteExport buildExport(const SpriteProject& project, const SpriteSet& set, const Work& work) {
    return namingFile(project.import.sources.front().path, [&] {
        const Settings& settings = project.settings;
        const Texture& texture = settings.texture;

        Compressed compressed = compress(set, settings, work);
        Atlas& atlas = compressed.atlas;
        const int mergeError =
            texture.hasBlocks() ? std::ranges::max(measureErrors(set, atlas, settings, work.quiet())) : 0;
        PageFiles pages = encodePages(compressed, texture, work.quiet());
        atlas.pages = std::move(pages.decoded);

        const runtime::Sprites sprites = atlas.sprites;
        const Figures figures = figuresOf(sprites, pages.textures);
        SpriteExport built{
            std::move(atlas),    std::move(pages.files),  pages.textures, spritesJsonText(sprites, pages.textures),
            compressed.strategy, compressed.trimmedBytes, figures,        {sprites, figures.useCounts}};
        measureLoss(built, set, settings, work.quiet());
        built.largestMergeError = texture.hasBlocks() ? mergeError : built.largestError();
        for (MipPages& mip : pages.mips) {
            std::vector<SeenError> errors =
                measureMipErrors(sprites, mip, static_cast<int>(built.mips.size()) + 1, work.quiet());
            built.mips.push_back({std::move(mip), std::move(errors)});
        }
        return built;
    });
}

std::optional<std::string> describeShortfall(const Settings& settings, const SpriteExport& result) {
    const std::optional<double> decibels = result.psnrDecibels();
    if (!settings.texture.hasBlocks() || !settings.minPsnrDecibels || !decibels ||
        *decibels >= *settings.minPsnrDecibels)
        return std::nullopt;
    return "a tolerance of " + std::to_string(settings.tolerance) + " leaves " +
           shortNumber(std::floor(10 * *decibels) / 10) + " dB at best, below the " +
           std::to_string(*settings.minPsnrDecibels) + " dB asked for; lower one of the two";
}

OutputSet SpritePipeline::files(const Project& project, const Source& /*source*/, const Result& result,
                                const Path& folder) {
    if (const std::optional<std::string> shortfall = describeShortfall(project.settings, result))
        throw Error(nameOfSources(sourcePaths(project)) + ": " + *shortfall);
    return folderOf(folder, result.atlas.pack.bytes(), result.json, result.pageFiles, project.settings.texture.format);
}

std::size_t SpritePipeline::memoryBytes(const Result& result) {
    // The decoded pages, their use counts, and less than one more for the mip levels.
    const std::size_t copies = result.mips.empty() ? 2 : 3;
    std::size_t pageBytes = 0;
    for (const Image& page : result.atlas.pages)
        pageBytes += page.pixels().size_bytes();
    return copies * pageBytes + result.diskBytes() + result.json.size();
}

SpriteProject SpritePipeline::projectOf(std::span<const Path> inputs) {
    Project project{{sourcesOf(inputs)}};
    guessGridOfLoneImage(project.import);
    return project;
}

} // namespace posepress::sprites
