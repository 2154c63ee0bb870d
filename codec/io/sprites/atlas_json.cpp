#include "codec/io/sprites/atlas_json.h"

#include "codec/io/files.h"
#include "codec/io/json_object.h"
#include "codec/io/text.h"
#include "codec/sprites/settings.h"

#include <cmath>
#include <numeric>

namespace posepress::sprites {
namespace {

namespace fs = std::filesystem;

int integerIn(const JsonObject& object, const std::string& key, IntRange range) {
    const std::optional<int> value = object.integer(key);
    if (!value || !range.contains(*value))
        object.refuse(key, "a whole number from " + std::to_string(range.min) + " to " + std::to_string(range.max));
    return *value;
}

JsonObject objectIn(const JsonObject& object, const std::string& key) {
    const std::optional<JsonObject> member = object.object(key);
    if (!member)
        object.refuse(key, "an object");
    return *member;
}

constexpr IntRange coordinates{-maxImageSide, maxImageSide};

Size sizeOf(const JsonObject& object) {
    return {integerIn(object, "w", {0, maxImageSide}), integerIn(object, "h", {0, maxImageSide})};
}

Point pointOf(const JsonObject& object, Size scale) {
    const auto coordinate = [&](const std::string& key, int factor) {
        const std::optional<double> value = object.number(key);
        if (!value || std::abs(*value * factor) > maxPivotPixels / 2)
            object.refuse(key, "a number near the frame");
        return static_cast<float>(*value * factor);
    };
    return {coordinate("x", scale.width), coordinate("y", scale.height)};
}

AtlasFrame readFrame(const JsonObject& entry, std::string name) {
    AtlasFrame frame;
    frame.name = std::move(name);
    const JsonObject rect = objectIn(entry, "frame");
    const Size trimmed = sizeOf(rect);
    frame.isRotated = entry.boolean("rotated").value_or(false);
    frame.stored = Rect::at(integerIn(rect, "x", coordinates), integerIn(rect, "y", coordinates),
                            frame.isRotated ? Size{trimmed.height, trimmed.width} : trimmed);
    const std::optional<JsonObject> sourceSize = entry.object("sourceSize");
    frame.size = sourceSize ? sizeOf(*sourceSize) : trimmed;
    if (frame.size.area() == 0)
        entry.refuse(sourceSize ? "sourceSize" : "frame", "at least one pixel in size");
    if (const std::optional<JsonObject> place = entry.object("spriteSourceSize"); place && trimmed.area() > 0) {
        frame.offsetX = integerIn(*place, "x", coordinates);
        frame.offsetY = integerIn(*place, "y", coordinates);
    }
    if (!Rect::at(0, 0, frame.size).contains(Rect::at(frame.offsetX, frame.offsetY, trimmed)))
        throw Error("frame " + inQuotes(frame.name) + ": its " + describe(trimmed) + " pixels at " +
                    std::to_string(frame.offsetX) + "," + std::to_string(frame.offsetY) +
                    " do not fit into its source size of " + describe(frame.size));

    if (const std::optional<double> milliseconds = entry.number("duration")) {
        if (*milliseconds < 0.001 || *milliseconds * 1000 > maxDurationMicroseconds)
            entry.refuse("duration", "above zero and at most an hour, in milliseconds");
        frame.durationMicroseconds = static_cast<std::uint32_t>(std::llround(*milliseconds * 1000));
    }
    for (const char* key : {"anchor", "pivot"}) {
        if (const std::optional<JsonObject> pivot = entry.object(key))
            frame.pivot = pointOf(*pivot, frame.size);
    }
    return frame;
}

fs::path pathBeside(const fs::path& json, std::string written) {
    std::ranges::replace(written, '\\', '/');
    const fs::path asWritten = (json.parent_path() / written).lexically_normal();
    // Aseprite writes the path that the image had on the artist's machine.
    const fs::path beside = json.parent_path() / asWritten.filename();
    std::error_code ignored;
    const bool prefersBeside = fs::path(written).is_absolute() || !fs::exists(asWritten, ignored);
    return prefersBeside && fs::exists(beside, ignored) ? beside : asWritten;
}

class AtlasReader {
public:
    AtlasDescription read(const fs::path& file) && {
        atlas_.files = {file};
        // The list grows as packs name each other.
        for (std::size_t done = 0; done < atlas_.files.size();) {
            const fs::path next = atlas_.files[done++];
            namingFile(next, [&] { readDocument(next, readJsonFile(next)); });
        }
        namingFile(file, [&] { resolveNamedAnimations(); });
        return std::move(atlas_);
    }

private:
    void readDocument(const fs::path& file, const Json& document) {
        const JsonObject root(document, "");
        if (root.find("chunks") && root.find("pages"))
            throw Error("this is an atlas that Posepress has written; open its sources or its settings file");
        const Json noMeta = Json::object();
        const JsonObject meta = root.object("meta").value_or(JsonObject(noMeta, "meta"));
        const std::size_t firstFrame = frameCount_;
        const std::vector<JsonObject> textures = root.objects("textures");
        for (const JsonObject& texture : textures)
            readPage(file, texture, texture);
        if (textures.empty()) {
            readPage(file, root, meta);
            readSlices(file, meta, atlas_.pages.back().frames);
        }
        for (const JsonObject& tag : meta.objects("frameTags"))
            readTag(tag, firstFrame);
        if (const Json* lists = root.find("animations"); lists && lists->is_object()) {
            for (const auto& member : lists->items())
                namedAnimations_.emplace_back(member.key(), objectIn(root, "animations").strings(member.key()));
        }
        for (const std::string& related : meta.strings("related_multi_packs")) {
            const fs::path path = pathBeside(file, related);
            if (std::ranges::none_of(atlas_.files, [&](const fs::path& known) { return isSameFile(known, path); }))
                atlas_.files.push_back(path);
        }
    }

    void readPage(const fs::path& file, const JsonObject& holder, const JsonObject& facts) {
        AtlasPage& page = atlas_.pages.emplace_back();
        const std::optional<std::string> image = facts.string("image");
        page.image = image ? pathBeside(file, *image) : fs::path(file).replace_extension(".png");
        if (const std::optional<JsonObject> size = facts.object("size"))
            page.size = Size{size->integer("w").value_or(0), size->integer("h").value_or(0)};

        const Json* frames = holder.find("frames");
        if (!frames || !frames->is_structured() || frames->empty())
            holder.refuse("frames", "a list or an object with at least one frame");
        bool hasPolygons = false;
        for (const auto& member : frames->items()) {
            const JsonObject entry(member.value(),
                                   frames->is_array() ? "frames[" + member.key() + "]" : "frames." + member.key());
            page.frames.push_back(readFrame(entry, entry.string("filename").value_or(member.key())));
            allowance_.take(1, page.frames.back().size);
            hasPolygons = hasPolygons || entry.find("triangles");
        }
        frameCount_ += page.frames.size();
        if (hasPolygons)
            atlas_.warnings.push_back(file.string() + ": it is packed in polygons, so a frame's rectangle may hold " +
                                      "parts of its neighbours; export it in rectangles");
    }

    /// A key holds from its frame until the next key.
    void readSlices(const fs::path& file, const JsonObject& meta, std::vector<AtlasFrame>& frames) {
        std::optional<std::string> used;
        for (const JsonObject& slice : meta.objects("slices")) {
            const std::vector<JsonObject> keys = slice.objects("keys");
            if (std::ranges::none_of(keys, [](const JsonObject& key) { return key.find("pivot"); }))
                continue;
            if (used) {
                atlas_.warnings.push_back(file.string() + ": several slices have a pivot; that of " + inQuotes(*used) +
                                          " is used");
                return;
            }
            used = slice.string("name").value_or("");
            std::map<std::size_t, Point> pivots;
            for (const JsonObject& key : keys) {
                if (const std::optional<JsonObject> pivot = key.object("pivot")) {
                    const Point corner = pointOf(objectIn(key, "bounds"), {1, 1});
                    const Point offset = pointOf(*pivot, {1, 1});
                    pivots[static_cast<std::size_t>(integerIn(key, "frame", {0, maxFrameCount}))] = {
                        corner.x + offset.x, corner.y + offset.y};
                }
            }
            for (std::size_t index = 0; index < frames.size(); ++index) {
                const auto next = pivots.upper_bound(index);
                frames[index].pivot = (next == pivots.begin() ? next : std::prev(next))->second;
            }
        }
    }

    void readTag(const JsonObject& tag, std::size_t firstFrame) {
        Animation animation{tag.string("name").value_or(""), {}};
        const int last = static_cast<int>(frameCount_ - firstFrame) - 1;
        const int from = integerIn(tag, "from", {0, last});
        animation.frames.resize(static_cast<std::size_t>(integerIn(tag, "to", {from, last}) - from) + 1);
        std::iota(animation.frames.begin(), animation.frames.end(), firstFrame + static_cast<std::size_t>(from));

        const auto direction = std::ranges::find(directionNames(), tag.string("direction").value_or("forward"));
        if (direction == directionNames().end())
            tag.refuse("direction", "forward, reverse, pingpong or pingpong_reverse");
        animation.direction = static_cast<Direction>(direction - directionNames().begin());
        if (const Json* repeat = tag.find("repeat")) {
            // Aseprite writes the number as a string.
            const double count =
                parseNumber(repeat->is_string() ? repeat->get<std::string>() : repeat->dump()).value_or(-1);
            if (count < 0 || count > 0xFFFF)
                tag.refuse("repeat", "a count up to 65535");
            animation.repeatCount = static_cast<std::uint16_t>(count);
        }
        add(std::move(animation));
    }

    void resolveNamedAnimations() {
        std::map<std::string_view, std::uint32_t> indices;
        std::uint32_t next = 0;
        for (const AtlasPage& page : atlas_.pages) {
            for (const AtlasFrame& frame : page.frames)
                indices.try_emplace(frame.name, next++);
        }
        for (const auto& [name, frameNames] : namedAnimations_) {
            Animation animation{name, {}};
            for (const std::string& frameName : frameNames) {
                const auto found = indices.find(frameName);
                if (found == indices.end())
                    throw Error("animation " + inQuotes(name) + ": there is no frame " + inQuotes(frameName));
                animation.frames.push_back(found->second);
            }
            const auto isSame = [&](const Animation& other) {
                return other.name == animation.name && other.frames == animation.frames;
            };
            // Each file of a multipack may repeat the list.
            if (!animation.frames.empty() && std::ranges::none_of(atlas_.animations, isSame))
                add(std::move(animation));
        }
    }

    void add(Animation animation) {
        allowance_.list(animation.frames.size());
        atlas_.animations.push_back(std::move(animation));
    }

    AtlasDescription atlas_;
    FrameAllowance allowance_;
    std::size_t frameCount_ = 0;
    std::vector<std::pair<std::string, std::vector<std::string>>> namedAnimations_;
};

} // namespace

Image AtlasFrame::cutFrom(const Image& page) const {
    Image image(size);
    if (stored.isEmpty())
        return image;
    if (!page.rect().contains(stored))
        throw Error("frame " + inQuotes(name) + ": its rectangle of " + describe(stored.size()) + " at " +
                    std::to_string(stored.left) + "," + std::to_string(stored.top) +
                    " lies outside the sheet, which is " + describe(page.size()));
    if (!isRotated) {
        image.paste(page.cropped(stored), offsetX, offsetY);
        return image;
    }
    for (int y = 0; y < stored.width(); ++y) {
        for (int x = 0; x < stored.height(); ++x)
            image.row(offsetY + y)[offsetX + x] = page.row(stored.top + x)[stored.right - 1 - y];
    }
    return image;
}

AtlasDescription readAtlasJson(const fs::path& file) {
    return AtlasReader().read(file);
}

bool isAtlasJson(const fs::path& file) {
    try {
        const Json document = readJsonFile(file);
        return (document.contains("frames") && document.contains("meta")) || document.contains("textures");
    } catch (const Error&) {
        return false;
    }
}

} // namespace posepress::sprites
