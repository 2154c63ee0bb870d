#include "app/cli/sprites/sprite_output.h"

#include "app/cli/common/console.h"
#include "app/cli/common/kind_commands.h"
#include "app/cli/common/table.h"
#include "codec/io/sprites/ktx2.h"
#include "codec/io/sprites/sprite_import.h"
#include "codec/io/sprites/sprite_json.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace posepress::cli {

using namespace sprites;

namespace {

Json animationJson(std::string_view name, std::size_t steps, double seconds, Direction direction) {
    return {{"name", name},
            {"steps", steps},
            {"duration_seconds", seconds},
            {"direction", directionNames()[static_cast<std::size_t>(direction)]}};
}

void printAnimations(const Json& animations) {
    Table table({{"Animation", Align::Left}, {"Steps"}, {"Seconds"}, {"Direction", Align::Left}});
    for (const Json& each : animations)
        table.addRow(
            {each["name"], each["steps"].dump(), withDecimals(each["duration_seconds"], 2), each["direction"]});
    table.print();
}

/// `textures` has one for each page. Without them, their memory is not known.
Json packJson(const Atlas& atlas, const Figures& figures, std::span<const Texture> textures) {
    const runtime::Sprites& pack = atlas.sprites;
    Json json{{"kind", "sprites"},
              {"frames", pack.frameCount()},
              {"chunks", pack.chunkCount()},
              {"alpha", alphaNames()[static_cast<std::size_t>(pack.alpha())]},
              {"gutter", pack.gutterPixels()},
              {"frame_bytes", figures.frameBytes},
              {"texture_bytes", textures.size() == pack.pageCount() ? Json(figures.textureBytes) : Json()},
              {"pack_bytes", atlas.pack.bytes().size()},
              {"mean_quads", figures.quads.mean},
              {"max_quads", figures.quads.max},
              {"mean_changed_quads", figures.changedQuads.mean},
              {"max_changed_quads", figures.changedQuads.max},
              {"pages", Json::array()},
              {"animations", Json::array()}};

    for (std::uint32_t index = 0; index < pack.pageCount(); ++index) {
        const runtime::SpritePage page = pack.page(index);
        json["pages"].push_back({{"file", page.fileName}, {"w", page.width}, {"h", page.height}});
        if (!textures.empty() && textures[index].isKtx2())
            json["pages"].back()["texture"] = textureJson(textures[index]);
    }
    for (std::uint32_t index = 0; index < pack.animationCount(); ++index) {
        const runtime::SpriteAnimation each = pack.animation(index);
        json["animations"].push_back(animationJson(each.name, each.stepCount, each.durationSeconds, each.direction));
    }
    return json;
}

/// "ASTC 4x4, 2 mip levels, Zstandard".
std::string describeTexture(const Texture& texture) {
    std::string text = texture.name();
    if (texture.levelCount() > 1)
        text += ", " + counted(static_cast<std::size_t>(texture.mipLevels), "mip level");
    return text + (texture.usesZstd ? ", Zstandard" : "");
}

void printPack(const Json& json, const Figures& figures, std::span<const Texture> textures) {
    printAnimations(json["animations"]);
    std::cout << '\n';
    Table pages({{"Page", Align::Left}, {"Size"}, {"Texture", Align::Left}});
    std::size_t index = 0;
    for (const Json& page : json["pages"])
        pages.addRow({page["file"], describe(Size{page["w"], page["h"]}),
                      textures.empty() ? "unknown" : describeTexture(textures[index++])});
    pages.print();
    const double share =
        static_cast<double>(figures.textureBytes) / static_cast<double>(std::max<std::int64_t>(figures.frameBytes, 1));
    const std::string after = std::to_string(figures.textureBytes) + " after (" + withDecimals(100 * share, 1) + "%)";
    std::cout << '\n'
              << counted(json["frames"], "frame") << " in " << counted(json["chunks"], "chunk") << '\n'
              << "Video memory: " << figures.frameBytes << " bytes before, "
              << (json["texture_bytes"].is_null() ? "unknown after" : after) << '\n'
              << "Quads a frame: " << withDecimals(figures.quads.mean, 1) << " on average and " << figures.quads.max
              << " at most; " << withDecimals(figures.changedQuads.mean, 1) << " change from the frame before\n";
}

/// Only a page says how it is stored. Warns if it is missing or not the pack's, and gives none if that leaves it open.
std::optional<Texture> textureOfPage(const runtime::SpritePage& page, const std::filesystem::path& packFile) {
    const std::filesystem::path file = packFile.parent_path() / page.fileName;
    const std::string subject = packFile.string() + ": its page " + inQuotes(std::string(page.fileName));
    std::error_code ignored;
    const bool exists = std::filesystem::exists(file, ignored);
    if (!exists)
        warn(subject + " is missing");
    if (!page.fileName.ends_with(".ktx2"))
        return Texture();
    if (!exists)
        return std::nullopt;
    try {
        const Ktx2Page found = decodeKtx2(readFile(file));
        if (found.size == sizeOf(page))
            return found.texture;
        warn(subject + " is " + describe(found.size) + ", not " + describe(sizeOf(page)));
    } catch (const Error& error) {
        warn(subject + ": " + error.what());
    }
    return std::nullopt;
}

Json decibelsJson(std::optional<double> decibels) {
    return decibels ? Json(*decibels) : Json();
}

Json lossJson(const SpriteExport& built) {
    Json json{{"max_error", built.largestError()},
              {"max_merge_error", built.largestMergeError},
              {"psnr_db", decibelsJson(built.psnrDecibels())},
              {"worst_frame_psnr_db", decibelsJson(built.worstFramePsnrDecibels())}};
    for (const MipLevel& mip : built.mips) {
        const SeenError error = SeenError::sumOf(mip.errors);
        json["mip_levels"].push_back({{"max_error", error.largest}, {"psnr_db", decibelsJson(error.psnrDecibels())}});
    }
    return json;
}

void printLoss(const SpriteExport& built) {
    const auto text = [](std::optional<double> decibels) {
        return decibels ? withDecimals(*decibels, 1) + " dB" : "exact";
    };
    if (built.psnrDecibels())
        std::cout << "Visible pixels: " << text(built.psnrDecibels()) << ", and "
                  << text(built.worstFramePsnrDecibels()) << " in the worst frame\n";
    for (std::size_t level = 0; level < built.mips.size(); ++level)
        std::cout << "Mip level " << level + 1 << ": "
                  << text(SeenError::sumOf(built.mips[level].errors).psnrDecibels()) << '\n';
    if (built.hasBlocks() && built.largestMergeError > 0)
        std::cout << "Merging alone: no channel is off by more than " << built.largestMergeError << '\n';
}

void inspectPack(const LoadedPack& pack, const InspectOptions& options, OutputFormat format) {
    const Atlas atlas = namingFile(options.file, [&] { return Atlas(pack, {}); });
    std::vector<Texture> textures;
    for (std::uint32_t index = 0; index < atlas.sprites.pageCount(); ++index) {
        if (const std::optional<Texture> texture = textureOfPage(atlas.sprites.page(index), options.file))
            textures.push_back(*texture);
    }
    if (textures.size() < atlas.sprites.pageCount())
        textures.clear();
    const Figures figures = figuresOf(atlas.sprites, textures);
    const Json json = packJson(atlas, figures, textures);
    if (const auto foreign = findForeignFiles(options.file.parent_path());
        !foreign.empty() && options.file.filename() == packFileName)
        warn(options.file.string() + ": its folder is a mix of exports, or was edited: " + checksumFileName +
             " does not match " + listed(foreign) + "; build it again");
    format == OutputFormat::Json ? print(json) : printPack(json, figures, textures);
}

/// As `posepress pose` for clips: what is drawn at one time.
void posePack(const LoadedPack& pack, const PoseOptions& options, OutputFormat format) {
    const Atlas atlas = namingFile(options.pack, [&] { return Atlas(pack, {}); });
    const runtime::Sprites& all = atlas.sprites;
    if (!options.clip && all.animationCount() != 1)
        throw UsageError("the pack has " + counted(all.animationCount(), "animation") + ", so name one with --clip");
    const std::int32_t animation = options.clip ? all.findAnimation(*options.clip) : 0;
    if (animation == runtime::notFound)
        throw Error(options.pack.string() + ": there is no animation " + inQuotes(options.clip.value_or("")));

    const std::uint32_t frame = all.frameAt(static_cast<std::uint32_t>(animation), options.seconds, options.playback());
    Json quads = Json::array();
    Table table({{"Page"}, {"Left"}, {"Top"}, {"Right"}, {"Bottom"}, {"U left"}, {"V top"}, {"U right"}, {"V bottom"}});
    for (std::uint32_t index = 0; index < all.frame(frame).quadCount; ++index) {
        const runtime::SpriteQuad quad = all.quad({frame}, index);
        quads.push_back({{"page", quad.page},
                         {"rect", {quad.left, quad.top, quad.right, quad.bottom}},
                         {"uv", {quad.uLeft, quad.vTop, quad.uRight, quad.vBottom}}});
        std::vector cells{std::to_string(quad.page)};
        for (const float value :
             {quad.left, quad.top, quad.right, quad.bottom, quad.uLeft, quad.vTop, quad.uRight, quad.vBottom})
            cells.push_back(shortNumber(value));
        table.addRow(std::move(cells));
    }
    if (format == OutputFormat::Json)
        return print({{"frame", frame}, {"quads", quads}});
    std::cout << "Frame " << frame << "\n\n";
    table.print();
}

} // namespace

std::string describeGrid(const SheetGrid& grid) {
    const bool hasGaps = grid.marginPixels > 0 || grid.spacingPixels > 0;
    return describe(grid.frame) + " frames" +
           (hasGaps ? ", with a margin of " + std::to_string(grid.marginPixels) + " and a spacing of " +
                          std::to_string(grid.spacingPixels)
                    : "");
}

void printSpriteExport(const SpriteExport& built, const std::filesystem::path& folder,
                       const std::vector<std::string>& warnings, OutputFormat format) {
    Json json = packJson(built.atlas, built.figures, built.textures);
    if (format == OutputFormat::Json) {
        json.update({{"output", folder.string()},
                     {"cut", built.strategy.name()},
                     {"page_bytes", built.pageFileBytes()},
                     {"png_bytes", std::ranges::any_of(built.textures, &Texture::isKtx2) ? 0 : built.pageFileBytes()},
                     {"json_bytes", built.json.size()},
                     {"warnings", warnings}});
        json.update(lossJson(built));
        return print(json);
    }
    printPack(json, built.figures, built.textures);
    std::cout << "On disk: " << built.pageFileBytes() << " bytes of pages, " << built.atlas.pack.bytes().size()
              << " of " << packFileName << ", " << built.json.size() << " of " << jsonFileName << '\n';
    printLoss(built);
    std::cout << "Wrote " << folder.string() << ", by " << built.strategy.name() << ": "
              << (built.largestError() == 0 ? "every frame is exact"
                                            : "no channel is off by more than " + std::to_string(built.largestError()))
              << '\n';
}

void inspectSpriteSource(const InspectOptions& options, OutputFormat format) {
    const Import import = SpritePipeline::projectOf({&options.file, 1}).import;
    const ImportedSprites imported = importSprites(import, {0, nullptr, ProgressLine("Reading").reporter()});
    const SpriteSet& set = imported.set;
    const std::vector<std::string>& warnings = imported.warnings;
    std::ranges::for_each(warnings, warn);

    Size largest;
    std::int64_t bytes = 0;
    std::size_t blank = 0;
    for (const Frame& frame : set.frames) {
        largest = {std::max(largest.width, frame.image.width()), std::max(largest.height, frame.image.height())};
        bytes += channelCount * frame.image.size().area();
        blank += std::ranges::none_of(frame.image.pixels(), alphaOf);
    }
    Json json{{"kind", "sprites"},           {"frames", set.frames.size()}, {"blank_frames", blank},
              {"max_w", largest.width},      {"max_h", largest.height},     {"frame_bytes", bytes},
              {"animations", Json::array()}, {"warnings", warnings}};
    for (const Animation& animation : set.animations) {
        const std::vector<std::uint32_t> steps = animation.steps();
        double microseconds = 0;
        for (const std::uint32_t frame : steps)
            microseconds += set.frames[frame].durationMicroseconds;
        json["animations"].push_back(
            animationJson(animation.name, steps.size(), microseconds / 1e6, animation.direction));
    }
    const std::optional<SheetGrid>& grid = import.sources.front().grid;
    if (grid)
        json["guessed_grid"] = {{"width", grid->frame.width},
                                {"height", grid->frame.height},
                                {"margin", grid->marginPixels},
                                {"spacing", grid->spacingPixels}};
    if (format == OutputFormat::Json)
        return print(json);
    if (grid)
        std::cout << "Guessed grid: " << describeGrid(*grid) << '\n';
    std::cout << counted(set.frames.size(), "frame") << " of up to " << describe(largest) << ", " << blank
              << " of them blank: " << bytes << " bytes of video memory\n\n";
    printAnimations(json["animations"]);
}

KindCommands spriteCommands() {
    return {"sprites", makeSpriteBuild, inspectSpriteSource, inspectPack, nullptr, posePack};
}

} // namespace posepress::cli
