#include "app/cli/common/console.h"
#include "app/cli/sprites/sprite_output.h"
#include "app/cli/subcommands.h"
#include "codec/io/asset_kind.h"
#include "codec/io/sprites/sprite_import.h"

#include <utility>

namespace posepress::cli {

using namespace sprites;

namespace {

namespace fs = std::filesystem;

/// What is not given stays as the settings file has it, or at its default.
struct SpriteOptions {
    std::vector<fs::path> inputs;
    fs::path output;
    std::optional<fs::path> settingsFile;
    std::optional<fs::path> saveSettings;
    unsigned threads = 0;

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

void declare(OptionList& list, SpriteOptions& options) {
    list.addInputs(options.inputs, "Sheets, frames, folders of frames, GIFs, or Aseprite or TexturePacker JSON");
    Option& output =
        list.addPath("-o,--output", options.output, "The folder for the pages, sprites.ppk and sprites.json");
    output.isRequired = true;
    output.placeholder = "FOLDER";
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
    list.addFlag(
        "--row-animations", [&] { options.splitsRows = true; }, "Each row of a sheet is an animation");
    list.addRepeated("--animation", "NAME=FIRST-LAST[,DIRECTION]", options.animations,
                     "In place of the sources' animations, with frames counted from 0");
    list.addValue("--method", options.method, oneOf<Method>(methodNames()), "How to cut (default: auto)");
    list.addValue("--chunk", options.chunk, sizeWithin(chunkSideRange), "The grid method's cell (default: 8x8)");
    list.addValue("--detail", options.detail, within(detailRange),
                  "For auto: 0 is one quad a frame, 100 the least memory (default: 50)");
    list.addValue("--tolerance", options.tolerance, within(toleranceRange),
                  "How far a channel may be off, out of 255 (default: 0, lossless)");
    list.addValue("--gutter", options.gutter, within(gutterRange), "True neighbours around each chunk (default: 1)");
    list.addValue("--trim-margin", options.trimMargin, within(trimMarginRange),
                  "Transparent pixels kept around the outline (default: 0)");
    list.addValue("--max-page", options.maxPage, within(pageSideRange), "The longest side of a page (default: 4096)");
    list.addValue("--page-rounding", options.rounding, oneOf<PageRounding>(roundingNames()),
                  "Of the pages' sides (default: none)");
    list.addValue("--alpha", options.alpha, oneOf<Alpha>(alphaNames()),
                  "Bleed colour under transparent pixels, or premultiply (default: straight)");
    list.addPath("--settings", options.settingsFile, "Start from a settings file; other options override it");
    list.addPath("--save-settings", options.saveSettings, "Also write the settings that rebuild this output");
    list.addThreads(options.threads);
}

template <typename Target, typename Value>
void takeIfGiven(Target& target, const std::optional<Value>& given) {
    if (given)
        target = *given;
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
}

void applyGrid(const SpriteOptions& options, Import& import, std::vector<std::string>& warnings) {
    const bool isGuessed = !options.frame && !options.inputs.empty() && guessGridOfLoneImage(import);
    bool hasSheet = false;
    for (Source& source : import.sources) {
        const std::string extension = lowerCaseExtension(source.path);
        if (options.frame && !source.grid && extension != ".json")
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

SpriteProject projectOf(const SpriteOptions& options, std::vector<std::string>& warnings) {
    SpriteProject project = options.settingsFile ? readSpriteSettings(*options.settingsFile) : SpriteProject();
    applySettings(options, project.settings);
    Import& import = project.import;
    if (!options.inputs.empty())
        import.sources = sourcesOf(options.inputs);
    takeIfGiven(import.colourKey, options.colourKey);
    takeIfGiven(import.fps, options.fps);
    takeIfGiven(import.pivot, options.pivot);
    import.splitsRows = import.splitsRows || options.splitsRows;
    if (!options.animations.empty())
        import.animations.clear();
    std::ranges::transform(options.animations, std::back_inserter(import.animations), parseAnimation);
    applyGrid(options, import, warnings);
    return project;
}

void run(const SpriteOptions& given, OutputFormat format) {
    SpriteOptions options = given;
    if (options.inputs.empty() && !options.settingsFile)
        throw UsageError("name some images, or a settings file with --settings");
    if (!options.settingsFile && kindOfInputs(options.inputs).isSettingsFile)
        options.settingsFile = std::exchange(options.inputs, {}).front();
    if (options.saveSettings && lowerCaseExtension(*options.saveSettings) != ".json")
        throw UsageError("the name of a settings file must end in .json");

    std::vector<std::string> warnings;
    const SpriteProject project = projectOf(options, warnings);
    checkExportPaths(project, options.output, options.saveSettings);
    if (options.settingsFile) {
        refuseToOverwrite(*options.settingsFile, options.output / jsonFileName);
        refuseToOverwrite(*options.settingsFile, options.saveSettings.value_or(options.output / packFileName));
    }
    const ImportedSprites imported =
        importSprites(project.import, {options.threads, nullptr, ProgressLine("Reading").reporter()});
    warnings.insert(warnings.end(), imported.warnings.begin(), imported.warnings.end());
    std::ranges::for_each(warnings, warn);

    const SpriteExport built =
        buildExport(project, imported.set, {options.threads, nullptr, ProgressLine("Compressing").reporter()});
    writeExport(project, built, options.output, options.saveSettings);
    printSpriteExport(built, options.output, warnings, format);
}

} // namespace

Subcommand spritesCommand() {
    return makeSubcommand("sprites", "Cut sprite frames into shared chunks, and pack them into an atlas", declare, run);
}

} // namespace posepress::cli
