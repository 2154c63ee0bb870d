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

void allowOnly(const JsonObject& object, std::initializer_list<std::string> keys) {
    object.allowOnly(keys);
}

/// Without a fallback, the member is required.
int readInteger(const JsonObject& object, const std::string& key, IntRange range, std::optional<int> fallback = {}) {
    const std::optional<int> value = object.find(key) ? object.integer(key) : fallback;
    if (!value || !range.contains(*value))
        object.refuse(key, "a whole number from " + std::to_string(range.min) + " to " + std::to_string(range.max));
    return *value;
}

double readNumber(const JsonObject& object, const std::string& key, double min, double max) {
    const std::optional<double> value = object.number(key);
    if (!value || *value < min || *value > max)
        object.refuse(key, "a number from " + shortNumber(min) + " to " + shortNumber(max));
    return *value;
}

template <typename Enum>
void readChoice(const JsonObject& object, const std::string& key, std::span<const std::string_view> names,
                Enum& value) {
    const std::optional<std::string> name = object.string(key);
    if (!name)
        return;
    const auto found = std::ranges::find(names, *name);
    if (found == names.end())
        object.refuse(key, listed(std::vector<std::string>(names.begin(), names.end()), "or"));
    value = static_cast<Enum>(found - names.begin());
}

template <typename Enum>
std::string_view nameOf(Enum value, std::span<const std::string_view> names) {
    return names[static_cast<std::size_t>(value)];
}

Source readSource(const JsonObject& object, const SettingsFolder& folder) {
    allowOnly(object, {"path", "grid"});
    Source source{folder.readPath(object, "path")};
    if (const std::optional<JsonObject> grid = object.object("grid")) {
        allowOnly(*grid, {"width", "height", "margin", "spacing", "count"});
        source.grid = {{readInteger(*grid, "width", frameSideRange), readInteger(*grid, "height", frameSideRange)},
                       readInteger(*grid, "margin", gapRange, 0),
                       readInteger(*grid, "spacing", gapRange, 0),
                       grid->find("count") ? std::optional(readInteger(*grid, "count", frameCountRange))
                                           : std::nullopt};
    }
    return source;
}

FrameRange readRange(const JsonObject& object) {
    allowOnly(object, {"name", "first", "last", "direction"});
    FrameRange range{object.string("name").value_or("")};
    if (range.name.empty())
        object.refuse("name", "a name");
    range.first = readInteger(object, "first", {0, frameCountRange.max - 1});
    range.last = readInteger(object, "last", {range.first, frameCountRange.max - 1});
    readChoice(object, "direction", directionNames(), range.direction);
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
    if (root.find("fps"))
        import.fps = readNumber(root, "fps", minFps, maxFps);
    if (const std::optional<JsonObject> pivot = root.object("pivot")) {
        allowOnly(*pivot, {"x", "y"});
        import.pivot = Point{static_cast<float>(readNumber(*pivot, "x", -maxPivotShare, maxPivotShare)),
                             static_cast<float>(readNumber(*pivot, "y", -maxPivotShare, maxPivotShare))};
    }
    import.splitsRows = root.boolean("row_animations").value_or(false);
    for (const JsonObject& animation : root.objects("animations"))
        import.animations.push_back(readRange(animation));
    return import;
}

Settings readSettings(const JsonObject& root) {
    Settings settings;
    readChoice(root, "method", methodNames(), settings.method);
    if (const std::optional<JsonObject> chunk = root.object("chunk")) {
        allowOnly(*chunk, {"width", "height"});
        settings.chunkSize = {readInteger(*chunk, "width", chunkSideRange),
                              readInteger(*chunk, "height", chunkSideRange)};
    }
    for (const auto& [key, member, range] : integerKeys)
        settings.*member = readInteger(root, key, range, settings.*member);
    readChoice(root, "page_rounding", roundingNames(), settings.rounding);
    readChoice(root, "alpha", alphaNames(), settings.alpha);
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
    return namingFile(file, [&] {
        const Json document = parseJson(asText(readFile(file)));
        const JsonObject root(document, "");
        checkSettingsVersion(root, AssetKind::Sprites, settingsVersion);
        allowOnly(root, {settingsVersionKey(AssetKind::Sprites), "sources", "color_key", "fps", "pivot",
                         "row_animations", "animations", "method", "chunk", "detail", "tolerance", "gutter",
                         "trim_margin", "max_page", "page_rounding", "alpha"});
        return SpriteProject{readImport(root, SettingsFolder(file)), readSettings(root)};
    });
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
        root["animations"].push_back({{"name", toUtf8(range.name)},
                                      {"first", range.first},
                                      {"last", range.last},
                                      {"direction", nameOf(range.direction, directionNames())}});
    root["method"] = nameOf(settings.method, methodNames());
    root["chunk"] = {{"width", settings.chunkSize.width}, {"height", settings.chunkSize.height}};
    for (const IntegerKey& each : integerKeys)
        root[each.key] = settings.*each.member;
    root["page_rounding"] = nameOf(settings.rounding, roundingNames());
    root["alpha"] = nameOf(settings.alpha, alphaNames());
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
