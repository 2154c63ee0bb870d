#include "codec/io/sprites/atlas_json.h"

#include "codec/io/asset_kind.h"
#include "codec/io/sprites/aseprite/animations.h"
#include "codec/io/sprites/atlas_members.h"
#include "codec/io/sprites/image_file.h"
#include "codec/io/sprites/tag_json.h"
#include "codec/io/text.h"

namespace posepress::sprites {
namespace {

namespace fs = std::filesystem;

Size sizeOf(const JsonObject& object) {
    return {integerIn(object, "w", 0, maxImageSide), integerIn(object, "h", 0, maxImageSide)};
}

int coordinateIn(const JsonObject& object, const std::string& key) {
    return integerIn(object, key, -maxImageSide, maxImageSide);
}

/// Aseprite counts its inner padding into "frame", but not into the size of the picture.
Rect withoutPadding(const Rect& stored, Size picture) {
    const int excess = stored.width() - picture.width;
    return excess > 0 && excess % 2 == 0 && stored.height() - picture.height == excess ? stored.grown(-excess / 2)
                                                                                       : stored;
}

void readPlace(const JsonObject& entry, AtlasFrame& frame) {
    const JsonObject rect = objectIn(entry, "frame");
    const std::optional<JsonObject> sourceSize = entry.object("sourceSize");
    const std::optional<JsonObject> place = entry.object("spriteSourceSize");
    frame.size = sizeOf(sourceSize ? *sourceSize : rect);
    if (frame.size.area() == 0)
        entry.refuse(sourceSize ? "sourceSize" : "frame", "at least one pixel in size");
    // Extrusion takes two pixels off the size of an empty frame too.
    if (rect.integer("w") == -2 && rect.integer("h") == -2)
        return;
    frame.isRotated = entry.boolean("rotated").value_or(false);
    const auto asStored = [&](Size size) { return frame.isRotated ? Size{size.height, size.width} : size; };
    frame.stored = Rect::at(coordinateIn(rect, "x"), coordinateIn(rect, "y"), asStored(sizeOf(rect)));
    if (frame.stored.isEmpty())
        return;
    if (place) {
        frame.offsetX = coordinateIn(*place, "x");
        frame.offsetY = coordinateIn(*place, "y");
    }
    const bool hasPictureSize = place && place->find("w") && place->find("h");
    frame.stored = withoutPadding(frame.stored, asStored(hasPictureSize ? sizeOf(*place) : frame.size));
}

AtlasFrame readFrame(const JsonObject& entry, std::string name) {
    AtlasFrame frame;
    frame.name = std::move(name);
    readPlace(entry, frame);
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

/// A sheet that was renamed together with its JSON is known by its size.
void findRenamedImage(const fs::path& json, AtlasPage& page) {
    if (isFile(page.image))
        return;
    std::string mismatch;
    for (const std::string_view extension : imageExtensions()) {
        const fs::path namesake = fs::path(json).replace_extension(extension);
        if (!isFile(namesake) || isAsepriteFile(namesake))
            continue;
        const Size size = namingFile(namesake, [&] { return ImageFile(readFile(namesake)).facts().size; });
        if (size == page.size) {
            page.missingImage = std::exchange(page.image, namesake);
            return;
        }
        mismatch = namesake.filename().string() + " cannot stand in for it, since " +
                   (page.size ? "it is " + describe(size) + " and not " + describe(*page.size)
                              : "the JSON gives no size to know it by");
    }
    if (!mismatch.empty())
        throw Error(page.image.string() + ": no such file; " + mismatch);
}

/// Frames may share a name, and early versions of TexturePacker wrote their version twice.
void refuseConflictingRepeats(const Json& document) {
    for (const auto& [name, member] : document.items()) {
        if (name == "frames" || !member.is_object())
            continue;
        for (const auto& [key, value] : member.items()) {
            if (const std::string written = keyAsWritten(key); written != key && value != member[written])
                throw Error("the key " + inQuotes(written) + " appears twice");
        }
    }
}

class AtlasReader {
public:
    AtlasDescription read(const fs::path& file) && {
        atlas_.files = {file};
        // The list grows as packs name each other.
        for (std::size_t done = 0; done < atlas_.files.size();) {
            const fs::path next = atlas_.files[done++];
            namingFile(next, [&] { readDocument(next, readJsonFile(next, RepeatedKeys::KeptInMembers)); });
        }
        namingFile(file, [&] {
            if (!isOfTimelines_)
                restoreCropped(file);
            resolveNamedAnimations();
        });
        return std::move(atlas_);
    }

private:
    void readDocument(const fs::path& file, const Json& document) {
        const JsonObject root(document, "");
        refuseConflictingRepeats(document);
        if (root.find("chunks") && root.find("pages"))
            throw Error("this is an atlas that Posepress has written; open its sources or its settings file");
        const Json noMeta = Json::object();
        const JsonObject meta = root.object("meta").value_or(JsonObject(noMeta, "meta"));
        const std::size_t firstPage = atlas_.pages.size();
        const std::vector<JsonObject> textures = root.objects("textures");
        for (const JsonObject& texture : textures)
            readPage(file, texture, texture);
        if (textures.empty())
            readPage(file, root, meta);
        if (AtlasPage& page = atlas_.pages.back(); textures.size() <= 1) {
            findRenamedImage(file, page);
            if (page.missingImage)
                warn(file, "its sheet " + inQuotes(page.missingImage->filename().string()) + " is not there, so " +
                               inQuotes(page.image.filename().string()) + " is used, which has its name and size");
        }
        readTags(file, meta, std::span(atlas_.pages).subspan(firstPage));
        if (const Json* lists = root.find("animations"); lists && lists->is_object()) {
            for (const auto& member : lists->items())
                namedAnimations_.emplace_back(keyAsWritten(member.key()),
                                              objectIn(root, "animations").strings(member.key()));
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
            const std::string key = keyAsWritten(member.key());
            const JsonObject entry(member.value(), frames->is_array() ? "frames[" + key + "]" : "frames." + key);
            page.frames.push_back(readFrame(entry, entry.string("filename").value_or(key)));
            allowance_.take(1, page.frames.back().size);
            hasPolygons = hasPolygons || entry.find("triangles");
        }
        if (hasPolygons)
            warn(file, "it is packed in polygons, so a frame's rectangle may hold parts of its neighbours; export it "
                       "in rectangles");
    }

    void readTags(const fs::path& file, const JsonObject& meta, std::span<AtlasPage> pages) {
        std::vector<AtlasFrame> frames;
        for (const AtlasPage& page : pages)
            frames.insert(frames.end(), page.frames.begin(), page.frames.end());
        std::vector<std::string> warnings;
        const aseprite::Metadata metadata = readTagMetadata(meta, frames, storedName(file.stem().string()), warnings);
        if (metadata.counting != aseprite::TagCounting::SheetEntries) {
            isOfTimelines_ = true;
            separateGridCells(frames);
        }
        aseprite::SheetAnimations found = aseprite::animationsOf(metadata, frames);
        warnings.insert(warnings.end(), found.warnings.begin(), found.warnings.end());
        for (const std::string& cause : warnings)
            warn(file, cause);

        auto next = frames.begin();
        for (AtlasPage& page : pages) {
            for (AtlasFrame& frame : page.frames)
                frame = std::move(*next++);
        }
        for (AtlasFrame& blank : found.blankFrames) {
            allowance_.take(1, blank.size);
            pages.back().frames.push_back(std::move(blank));
        }
        for (Animation& animation : found.animations) {
            for (std::uint32_t& frame : animation.frames)
                frame += static_cast<std::uint32_t>(frameCount_);
            add(std::move(animation));
        }
        frameCount_ += frames.size() + found.blankFrames.size();
    }

    /// An animation's frames may be on any of the pages.
    void restoreCropped(const fs::path& file) {
        std::vector<AtlasFrame*> frames;
        for (AtlasPage& page : atlas_.pages) {
            for (AtlasFrame& frame : page.frames)
                frames.push_back(&frame);
        }
        for (const std::string& cause : restoreCroppedFrames(frames))
            warn(file, cause);
    }

    void warn(const fs::path& file, const std::string& cause) {
        atlas_.warnings.push_back(file.string() + ": " + cause);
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
    bool isOfTimelines_ = false;
    std::vector<std::pair<std::string, std::vector<std::string>>> namedAnimations_;
};

} // namespace

fs::path pathBeside(const fs::path& atlas, std::string written) {
    std::ranges::replace(written, '\\', '/');
    const fs::path asWritten = (atlas.parent_path() / written).lexically_normal();
    // Aseprite writes the path that the image had on the artist's machine.
    const fs::path beside = atlas.parent_path() / asWritten.filename();
    std::error_code ignored;
    const bool prefersBeside = fs::path(written).is_absolute() || !fs::exists(asWritten, ignored);
    return prefersBeside && fs::exists(beside, ignored) ? beside : asWritten;
}

AtlasDescription readAtlasJson(const fs::path& file) {
    return AtlasReader().read(file);
}

bool isAtlasJson(const fs::path& file) {
    try {
        const Json document = readJsonFile(file, RepeatedKeys::KeptInMembers);
        return (document.contains("frames") && document.contains("meta")) || document.contains("textures");
    } catch (const Error&) {
        return false;
    }
}

} // namespace posepress::sprites
