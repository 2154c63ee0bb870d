#include "app/cli/sprites/sprite_output.h"

#include "app/cli/common/console.h"
#include "app/cli/common/kind_commands.h"
#include "app/cli/common/table.h"
#include "codec/io/sprites/sprite_import.h"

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

Json packJson(const Atlas& atlas, const Figures& figures) {
    const runtime::Sprites& pack = atlas.sprites;
    Json json{{"kind", "sprites"},
              {"frames", pack.frameCount()},
              {"chunks", pack.chunkCount()},
              {"alpha", alphaNames()[static_cast<std::size_t>(pack.alpha())]},
              {"gutter", pack.gutterPixels()},
              {"frame_bytes", figures.frameBytes},
              {"texture_bytes", figures.textureBytes},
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
    }
    for (std::uint32_t index = 0; index < pack.animationCount(); ++index) {
        const runtime::SpriteAnimation each = pack.animation(index);
        json["animations"].push_back(animationJson(each.name, each.stepCount, each.durationSeconds, each.direction));
    }
    return json;
}

void printPack(const Json& json, const Figures& figures) {
    printAnimations(json["animations"]);
    std::cout << '\n';
    Table pages({{"Page", Align::Left}, {"Size"}});
    for (const Json& page : json["pages"])
        pages.addRow({page["file"], describe(Size{page["w"], page["h"]})});
    pages.print();
    const double share =
        static_cast<double>(figures.textureBytes) / static_cast<double>(std::max<std::int64_t>(figures.frameBytes, 1));
    std::cout << '\n'
              << counted(json["frames"], "frame") << " in " << counted(json["chunks"], "chunk") << '\n'
              << "Video memory: " << figures.frameBytes << " bytes before, " << figures.textureBytes << " after ("
              << withDecimals(100 * share, 1) << "%)\n"
              << "Quads a frame: " << withDecimals(figures.quads.mean, 1) << " on average and " << figures.quads.max
              << " at most; " << withDecimals(figures.changedQuads.mean, 1) << " change from the frame before\n";
}

void inspectPack(const LoadedPack& pack, const InspectOptions& options, OutputFormat format) {
    const Atlas atlas = namingFile(options.file, [&] { return Atlas(pack, {}); });
    const Figures figures = figuresOf(atlas.sprites);
    const Json json = packJson(atlas, figures);
    for (const Json& page : json["pages"]) {
        const std::filesystem::path file = options.file.parent_path() / page["file"].get<std::string>();
        if (std::error_code ignored; !std::filesystem::exists(file, ignored))
            warn(options.file.string() + ": its page " + inQuotes(page["file"].get<std::string>()) + " is missing");
    }
    if (const auto foreign = findForeignFiles(options.file.parent_path());
        !foreign.empty() && options.file.filename() == packFileName)
        warn(options.file.string() + ": its folder is a mix of exports, or was edited: " + checksumFileName +
             " does not match " + listed(foreign) + "; build it again");
    format == OutputFormat::Json ? print(json) : printPack(json, figures);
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
    Json json = packJson(built.atlas, built.figures);
    if (format == OutputFormat::Json) {
        json.update({{"output", folder.string()},
                     {"cut", built.strategy.name()},
                     {"png_bytes", built.pageFileBytes()},
                     {"json_bytes", built.json.size()},
                     {"max_error", built.largestError()},
                     {"warnings", warnings}});
        return print(json);
    }
    printPack(json, built.figures);
    std::cout << "On disk: " << built.pageFileBytes() << " bytes of pages, " << built.atlas.pack.bytes().size()
              << " of " << packFileName << ", " << built.json.size() << " of " << jsonFileName << '\n'
              << "Wrote " << folder.string() << ", by " << built.strategy.name() << ": "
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
