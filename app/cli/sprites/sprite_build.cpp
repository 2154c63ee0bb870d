#include "app/cli/common/build.h"
#include "app/cli/common/kind_commands.h"
#include "app/cli/sprites/sprite_output.h"
#include "codec/io/asset_kind.h"

#include <utility>

namespace posepress::cli {

using namespace sprites;

namespace {

/// What is not given stays as the settings file has it, or at its default.
struct SpriteOptions {
    std::optional<Size> frame;
    std::optional<int> margin;
    std::optional<int> spacing;
    std::optional<int> count;
    std::optional<Pixel> colourKey;
    std::optional<double> fps;
    std::optional<Point> pivot;
    bool splitsRows = false;
    std::vector<std::string> animations;

    std::optional<Method> method;
    std::optional<Size> chunk;
    std::optional<int> detail;
    std::optional<int> tolerance;
    std::optional<int> gutter;
    std::optional<int> trimMargin;
    std::optional<int> maxPage;
    std::optional<PageRounding> rounding;
    std::optional<Alpha> alpha;

    std::optional<TextureFormat> texture;
    std::optional<std::size_t> blockIndex;
    std::optional<int> minPsnr;
    std::optional<int> mipLevels;
    bool usesZstd = false;
};

ValueKind<int> within(IntRange range) {
    return wholeNumberFrom(range.min, range.max);
}

/// One number stands for a square.
ValueKind<Size> sizeWithin(IntRange range) {
    return {"WxH", "a size such as 32x48, with sides from " + within(range).choices, [=](const std::string& text) {
                const std::size_t cross = text.find_first_of("xX");
                const std::optional<int> width = within(range).parse(text.substr(0, cross));
                const std::optional<int> height = within(range).parse(text.substr(cross + 1));
                return width && height ? std::optional(Size{*width, *height}) : std::nullopt;
            }};
}

template <typename Enum>
ValueKind<Enum> oneOf(std::span<const std::string_view> names) {
    std::string placeholder;
    for (const std::string_view name : names)
        placeholder.append(placeholder.empty() ? "" : "|").append(name);
    return {placeholder, listed(std::vector<std::string>(names.begin(), names.end()), "or"),
            [=](const std::string& text) {
                const auto found = std::ranges::find(names, text);
                return found != names.end() ? std::optional(static_cast<Enum>(found - names.begin())) : std::nullopt;
            }};
}

ValueKind<TextureFormat> textureFormats() {
    ValueKind<TextureFormat> kind = oneOf<TextureFormat>(textureFormatNames());
    kind.parse = [parse = kind.parse](const std::string& text) {
        if (const std::optional<std::string> reason = whyNotWritten(text))
            throw UsageError("--texture: " + *reason);
        return parse(text);
    };
    return kind;
}

std::optional<Point> parsePivot(const std::string& text) {
    const std::size_t comma = text.find(',');
    const ValueKind<double> share = numberFrom(-maxPivotShare, maxPivotShare);
    const std::optional<double> x = share.parse(text.substr(0, comma));
    const std::optional<double> y = comma != std::string::npos ? share.parse(text.substr(comma + 1)) : std::nullopt;
    return x && y ? std::optional(Point{static_cast<float>(*x), static_cast<float>(*y)}) : std::nullopt;
}

FrameRange parseAnimation(const std::string& text) {
    const std::optional<FrameRange> range = parseFrameRange(text);
    if (!range)
        throw UsageError("--animation must be like walk=0-7 or idle=8-11,pingpong, not " + inQuotes(text));
    return *range;
}

void declareSprites(OptionList& list, SpriteOptions& options) {
    list.addValue("--frame", options.frame, sizeWithin(frameSideRange),
                  "Each image is a sheet of such frames (default: guessed for a lone image)");
    list.addValue("--margin", options.margin, within(gapRange), "Pixels around a sheet's frames");
    list.addValue("--spacing", options.spacing, within(gapRange), "Pixels between a sheet's frames");
    list.addValue("--count", options.count, within(frameCountRange), "Take only the first frames of a sheet");
    list.addValue("--color-key", options.colourKey,
                  ValueKind<Pixel>{"#RRGGBB", "a colour such as '#ff00ff'", parseColour},
                  "This colour stands for transparency");
    list.addValue("--fps", options.fps, numberFrom(minFps, maxFps), "Play at this rate (default: the source's, or 12)");
    list.addValue("--pivot", options.pivot,
                  ValueKind<Point>{"X,Y", "two shares of the frame, such as 0.5,1", parsePivot},
                  "In shares of the frame from its top left (default: the source's, or 0.5,0.5)");
    list.addFlag("--row-animations", options.splitsRows, "Each row of a sheet is an animation");
    list.addRepeated("--animation", "NAME=FIRST-LAST[,DIRECTION]", options.animations,
                     "In place of the sources' animations, with frames counted from 0");
    list.addValue("--method", options.method, oneOf<Method>(methodNames()), "How to cut (default: auto)");
    list.addValue("--chunk", options.chunk, sizeWithin(chunkSideRange), "The grid method's cell (default: 8x8)");
    list.addValue("--detail", options.detail, within(detailRange),
                  "For auto: 0 is one quad a frame, 100 the least memory (default: 50)");
    list.addValue("--tolerance", options.tolerance, within(toleranceRange),
                  "Merge parts whose channels differ by no more, out of 255 (default: 0, lossless)");
    list.addValue("--gutter", options.gutter, within(gutterRange), "True neighbours around each chunk (default: 1)");
    list.addValue("--trim-margin", options.trimMargin, within(trimMarginRange),
                  "Transparent pixels kept around the outline (default: 0)");
    list.addValue("--max-page", options.maxPage, within(pageSideRange), "The longest side of a page (default: 4096)");
    list.addValue("--page-rounding", options.rounding, oneOf<PageRounding>(roundingNames()),
                  "Of the pages' sides (default: none)");
    list.addValue("--alpha", options.alpha, oneOf<Alpha>(alphaNames()),
                  "Bleed colour under transparent pixels, or premultiply (default: straight)");
    list.addValue("--texture", options.texture, textureFormats(),
                  "PNG pages, or KTX2 pages of lossy ASTC blocks or of exact pixels (default: png)");
    ValueKind<std::size_t> blocks = oneOf<std::size_t>(astcBlockNames());
    blocks.placeholder = "WxH";
    list.addValue("--block", options.blockIndex, blocks,
                  "ASTC's quality: 4x4 loses least, and 12x12 needs the least memory (default: 4x4)");
    list.addValue("--min-psnr", options.minPsnr, within(minPsnrRange),
                  "Keep what ASTC harms most exact, until the visible pixels reach this many dB");
    list.addValue("--mip-levels", options.mipLevels, within(mipLevelRange),
                  "Halved copies in each KTX2 page, with a gutter to match (default: 0)");
    list.addFlag("--zstd", options.usesZstd, "Shrink KTX2 pages on disk with Zstandard");
}

void applyTexture(const SpriteOptions& options, Settings& settings) {
    Texture& texture = settings.texture;
    takeIfGiven(texture.format, options.texture);
    if (!texture.hasBlocks() && (options.blockIndex || options.minPsnr))
        throw UsageError("--block and --min-psnr need --texture astc");
    if (!texture.isKtx2() && (options.mipLevels.value_or(0) > 0 || options.usesZstd))
        throw UsageError("--mip-levels and --zstd need --texture astc or rgba");
    if (options.blockIndex)
        texture.block = astcBlocks[*options.blockIndex];
    takeIfGiven(settings.minPsnrDecibels, options.minPsnr);
    takeIfGiven(texture.mipLevels, options.mipLevels);
    texture.usesZstd = texture.usesZstd || options.usesZstd;
}

void applySettings(const SpriteOptions& options, Settings& settings) {
    // Each of these two options belongs to one method, and so chooses it.
    if (options.chunk || options.detail)
        settings.method = options.chunk ? Method::Grid : Method::Auto;
    takeIfGiven(settings.method, options.method);
    if (options.chunk && settings.method != Method::Grid)
        throw UsageError("--chunk is for the grid method");
    if (options.detail && settings.method != Method::Auto)
        throw UsageError("--detail is for the auto method");
    takeIfGiven(settings.chunkSize, options.chunk);
    takeIfGiven(settings.detail, options.detail);
    takeIfGiven(settings.tolerance, options.tolerance);
    takeIfGiven(settings.gutterPixels, options.gutter);
    takeIfGiven(settings.trimMarginPixels, options.trimMargin);
    takeIfGiven(settings.maxPageSide, options.maxPage);
    takeIfGiven(settings.rounding, options.rounding);
    takeIfGiven(settings.alpha, options.alpha);
    applyTexture(options, settings);
}

void applyGrid(const SpriteOptions& options, Import& import, bool isGuessed, std::vector<std::string>& warnings) {
    bool hasSheet = false;
    for (sprites::Source& source : import.sources) {
        if (options.frame && !source.grid && !isAtlasFile(source.path))
            source.grid.emplace();
        if (!source.grid)
            continue;
        hasSheet = true;
        takeIfGiven(source.grid->frame, options.frame);
        takeIfGiven(source.grid->marginPixels, options.margin);
        takeIfGiven(source.grid->spacingPixels, options.spacing);
        takeIfGiven(source.grid->count, options.count);
        if (isGuessed)
            warnings.push_back(source.path.string() + ": it is guessed to hold " + describeGrid(*source.grid) +
                               "; set that with --frame");
    }
    if (!hasSheet && (options.frame || options.margin || options.spacing || options.count || options.splitsRows))
        throw UsageError(options.frame ? "--frame has no effect on an atlas's JSON"
                                       : "--margin, --spacing, --count and --row-animations need --frame");
}

class SpriteBuild : public BuildOf<SpritePipeline> {
    void declare(OptionList& list) override {
        declareFiles(list,
                     "Sheets, frames, folders of frames, animated images, Aseprite files, or atlases in JSON or XML",
                     "The folder for the pages, sprites.ppk and sprites.json");
        list.options.back().placeholder = "FOLDER";
        declareSprites(list, given_);
        declareRest(list);
    }

    void applyOptions() override {
        if (const std::optional<Path>& file = options.destination.settingsFile;
            file && lowerCaseExtension(*file) != ".json")
            throw UsageError("the name of a settings file must end in .json");
        applySettings(given_, project_.settings);
        Import& import = project_.import;
        if (!options.inputs.empty())
            import.sources = sourcesOf(options.inputs);
        takeIfGiven(import.colourKey, given_.colourKey);
        takeIfGiven(import.fps, given_.fps);
        takeIfGiven(import.pivot, given_.pivot);
        import.splitsRows = import.splitsRows || given_.splitsRows;
        if (!given_.animations.empty())
            import.animations.clear();
        std::ranges::transform(given_.animations, std::back_inserter(import.animations), parseAnimation);
        applyGrid(given_, import, !given_.frame && !options.inputs.empty() && guessGridOfLoneImage(import), guesses_);
    }

    [[nodiscard]] bool isNamedLikeSource(const Path& /*output*/) const override { return false; }
    [[nodiscard]] std::string inputsName() const override { return "images"; }
    void afterLoading() override {
        addWarnings(guesses_);
        addWarnings(source_->warnings);
    }
    void printResult() const override { printSpriteExport(*result_, options.destination.output, warnings_, format_); }

    SpriteOptions given_;
    std::vector<std::string> guesses_;
};

} // namespace

std::shared_ptr<Build> makeSpriteBuild() {
    return std::make_shared<SpriteBuild>();
}

} // namespace posepress::cli
