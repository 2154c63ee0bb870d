#include "codec/io/sprites/sprite_project.h"

#include "codec/io/files.h"
#include "codec/io/settings_format.h"
#include "codec/io/text.h"

#include <charconv>
#include <cmath>

namespace posepress::sprites {
namespace {

constexpr int settingsVersion = 1;

struct IntegerKey {
    const char* key;
    int Settings::*member;
    IntRange range;
};

constexpr IntegerKey integerKeys[] = {{"detail", &Settings::detail, detailRange},
                                      {"tolerance", &Settings::tolerance, toleranceRange},
                                      {"gutter", &Settings::gutterPixels, gutterRange},
                                      {"trim_margin", &Settings::trimMarginPixels, trimMarginRange},
                                      {"max_page", &Settings::maxPageSide, pageSideRange}};

/// Without a fallback, the member is required.
int readInteger(const JsonObject& object, const std::string& key, IntRange range, std::optional<int> fallback = {}) {
    const std::optional<int> value = object.integer(key, range.min, range.max);
    return object.need(key, value ? value : fallback);
}

template <typename Enum>
std::string_view nameOf(Enum value, std::span<const std::string_view> names) {
    return names[static_cast<std::size_t>(value)];
}

Source readSource(const JsonObject& object, const SettingsFolder& folder) {
    object.allowOnly({"path", "grid"});
    Source source{folder.readPath(object, "path")};
    if (const std::optional<JsonObject> grid = object.object("grid")) {
        grid->allowOnly({"width", "height", "margin", "spacing", "count"});
        source.grid = {{readInteger(*grid, "width", frameSideRange), readInteger(*grid, "height", frameSideRange)},
                       readInteger(*grid, "margin", gapRange, 0),
                       readInteger(*grid, "spacing", gapRange, 0),
                       grid->integer("count", frameCountRange.min, frameCountRange.max)};
    }
    return source;
}

FrameRange readRange(const JsonObject& object) {
    object.allowOnly({"name", "first", "last", "direction"});
    FrameRange range{object.string("name").value_or("")};
    if (range.name.empty())
        object.refuse("name", "a name");
    range.first = readInteger(object, "first", {0, frameCountRange.max - 1});
    range.last = readInteger(object, "last", {range.first, frameCountRange.max - 1});
    object.readChoice("direction", directionNames(), range.direction);
    return range;
}

Import readImport(const JsonObject& root, const SettingsFolder& folder) {
    Import import;
    for (const JsonObject& source : root.objects("sources"))
        import.sources.push_back(readSource(source, folder));
    if (import.sources.empty())
        root.refuse("sources", "a list of at least one source");
    if (const std::optional<std::string> key = root.string("color_key")) {
        import.colourKey = parseColour(*key);
        if (!import.colourKey)
            root.refuse("color_key", "a colour such as \"#ff00ff\"");
    }
    import.fps = root.number("fps", minFps, maxFps);
    if (const std::optional<JsonObject> pivot = root.object("pivot")) {
        pivot->allowOnly({"x", "y"});
        const auto share = [&](const char* key) {
            return static_cast<float>(pivot->need(key, pivot->number(key, -maxPivotShare, maxPivotShare)));
        };
        import.pivot = Point{share("x"), share("y")};
    }
    import.splitsRows = root.boolean("row_animations").value_or(false);
    for (const JsonObject& animation : root.objects("animations"))
        import.animations.push_back(readRange(animation));
    return import;
}

void readTexture(const JsonObject& object, Settings& settings) {
    object.allowOnly({"format", "block", "min_psnr", "mip_levels", "zstd"});
    if (const std::optional<std::string> reason = whyNotWritten(object.string("format").value_or("")))
        throw Error(*reason);
    settings.texture = {
        static_cast<TextureFormat>(object.need("format", object.choice("format", textureFormatNames()))),
        astcBlocks[object.choice("block", astcBlockNames()).value_or(0)],
        readInteger(object, "mip_levels", mipLevelRange, 0), object.boolean("zstd").value_or(false)};
    settings.minPsnrDecibels = object.integer("min_psnr", minPsnrRange.min, minPsnrRange.max);
}

Settings readSettings(const JsonObject& root) {
    Settings settings;
    root.readChoice("method", methodNames(), settings.method);
    if (const std::optional<JsonObject> chunk = root.object("chunk")) {
        chunk->allowOnly({"width", "height"});
        settings.chunkSize = {readInteger(*chunk, "width", chunkSideRange),
                              readInteger(*chunk, "height", chunkSideRange)};
    }
    for (const auto& [key, member, range] : integerKeys)
        settings.*member = readInteger(root, key, range, settings.*member);
    root.readChoice("page_rounding", roundingNames(), settings.rounding);
    root.readChoice("alpha", alphaNames(), settings.alpha);
    if (const std::optional<JsonObject> texture = root.object("texture"))
        readTexture(*texture, settings);
    return settings;
}

Json jsonOf(const Source& source, const SettingsFolder& folder) {
    Json json{{"path", folder.pathText(source.path)}};
    if (const std::optional<SheetGrid>& grid = source.grid) {
        json["grid"] = {{"width", grid->frame.width},
                        {"height", grid->frame.height},
                        {"margin", grid->marginPixels},
                        {"spacing", grid->spacingPixels}};
        if (grid->count)
            json["grid"]["count"] = *grid->count;
    }
    return json;
}

/// With the fewest digits that read back as the same float.
Json jsonOf(float value) {
    std::array<char, 32> text{};
    return Json::parse(text.data(), std::to_chars(text.begin(), text.end(), value).ptr);
}

} // namespace

SpriteProject readSpriteSettings(const std::filesystem::path& file) {
    SpriteProject project;
    readSettingsJson(file, AssetKind::Sprites, settingsVersion,
                     [&](const JsonObject& root, const SettingsFolder& folder) {
                         root.allowOnly({settingsVersionKey(AssetKind::Sprites), "sources", "color_key", "fps", "pivot",
                                         "row_animations", "animations", "method", "chunk", "detail", "tolerance",
                                         "gutter", "trim_margin", "max_page", "page_rounding", "alpha", "texture"});
                         project = {readImport(root, folder), readSettings(root)};
                     });
    return project;
}

std::string spriteSettingsText(const SpriteProject& project, const std::filesystem::path& file) {
    const auto& [import, settings] = project;
    const SettingsFolder folder(file);
    Json root{{settingsVersionKey(AssetKind::Sprites), settingsVersion}};
    for (const Source& source : import.sources)
        root["sources"].push_back(jsonOf(source, folder));
    if (import.colourKey)
        root["color_key"] = colourText(*import.colourKey);
    if (import.fps)
        root["fps"] = *import.fps;
    if (import.pivot)
        root["pivot"] = {{"x", jsonOf(import.pivot->x)}, {"y", jsonOf(import.pivot->y)}};
    if (import.splitsRows)
        root["row_animations"] = true;
    for (const FrameRange& range : import.animations)
        root["animations"].push_back({{"name", storedName(range.name)},
                                      {"first", range.first},
                                      {"last", range.last},
                                      {"direction", nameOf(range.direction, directionNames())}});
    root["method"] = nameOf(settings.method, methodNames());
    root["chunk"] = {{"width", settings.chunkSize.width}, {"height", settings.chunkSize.height}};
    for (const IntegerKey& each : integerKeys)
        root[each.key] = settings.*each.member;
    root["page_rounding"] = nameOf(settings.rounding, roundingNames());
    root["alpha"] = nameOf(settings.alpha, alphaNames());
    if (const Texture& texture = settings.texture; texture != Texture() || settings.minPsnrDecibels)
        root["texture"] = {{"format", nameOf(texture.format, textureFormatNames())},
                           {"block", describe(texture.block)},
                           {"mip_levels", texture.mipLevels},
                           {"zstd", texture.usesZstd}};
    if (settings.minPsnrDecibels)
        root["texture"]["min_psnr"] = *settings.minPsnrDecibels;
    return root.dump(2) + "\n";
}

std::optional<FrameRange> parseFrameRange(std::string_view text) {
    const std::size_t equals = text.rfind('=');
    const std::size_t comma = text.find(',', equals + 1);
    const std::string_view frames = text.substr(equals + 1, comma - equals - 1);
    const std::size_t dash = frames.find('-');
    const auto indexOf = [](std::string_view digits) {
        int index = -1;
        return std::from_chars(digits.begin(), digits.end(), index).ptr == digits.end() ? index : -1;
    };
    const int first = indexOf(frames.substr(0, dash));
    const int last = indexOf(frames.substr(dash + 1));
    const auto direction =
        std::ranges::find(directionNames(), comma == std::string_view::npos ? "forward" : text.substr(comma + 1));
    if (equals == std::string_view::npos || equals == 0 || first < 0 || first > last || last >= frameCountRange.max ||
        direction == directionNames().end())
        return std::nullopt;
    return FrameRange{std::string(text.substr(0, equals)), first, last,
                      static_cast<Direction>(direction - directionNames().begin())};
}

std::string frameRangeText(const FrameRange& range) {
    std::string text = range.name + "=" + std::to_string(range.first) + "-" + std::to_string(range.last);
    if (range.direction != Direction::Forward)
        text.append(",").append(nameOf(range.direction, directionNames()));
    return text;
}

std::optional<Pixel> parseColour(std::string_view text) {
    text.remove_prefix(text.starts_with('#'));
    unsigned value = 0;
    if (text.size() != 6 || std::from_chars(text.begin(), text.end(), value, 16).ptr != text.end())
        return std::nullopt;
    return makePixel(value >> 16U, value >> 8U & 0xFFU, value & 0xFFU, 255);
}

std::string colourText(Pixel colour) {
    std::string text = "#";
    for (int channel = 0; channel < 3; ++channel) {
        for (const unsigned digit : {channelOf(colour, channel) / 16, channelOf(colour, channel) % 16})
            text += "0123456789abcdef"[digit];
    }
    return text;
}

} // namespace posepress::sprites
