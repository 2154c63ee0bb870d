#include "codec/io/sprites/sparrow_xml.h"

#include "codec/io/files.h"
#include "codec/io/sprites/frame_names.h"
#include "codec/io/text.h"

#include <pugixml.hpp>

#include <cmath>
#include <map>
#include <utility>

namespace posepress::sprites {
namespace {

namespace fs = std::filesystem;

pugi::xml_document parseSparrow(const fs::path& file) {
    const Bytes bytes = readFile(file);
    pugi::xml_document document;
    if (const pugi::xml_parse_result parsed = document.load_buffer(bytes.data(), bytes.size()); !parsed)
        throw Error("it is not valid XML: " + lowerCase(parsed.description()) + " at byte " +
                    std::to_string(parsed.offset));
    if (!document.child("TextureAtlas").child("SubTexture"))
        throw Error("this XML is not a Sparrow or Starling atlas: it has no TextureAtlas with a SubTexture");
    return document;
}

class SubTexture {
public:
    explicit SubTexture(pugi::xml_node element)
        : element_(element), name_(storedName(element.attribute("name").value())) {}

    [[nodiscard]] AtlasFrame frame() const {
        if (isSet("flipX") || isSet("flipY"))
            refuse("it is stored flipped, which is not supported");
        const Rect stored = Rect::at(pixels("x"), pixels("y"), {pixels("width"), pixels("height")});
        AtlasFrame frame{name_,
                         stored,
                         isSet("rotated"),
                         {pixels("frameWidth", 0), pixels("frameHeight", 0)},
                         -pixels("frameX", 0),
                         -pixels("frameY", 0),
                         std::nullopt,
                         std::nullopt};
        if (std::min({stored.width(), stored.height(), frame.size.width, frame.size.height}) < 0)
            refuse("a size is negative");
        if (frame.size.area() == 0) {
            frame.size = stored.isEmpty() ? Size{1, 1} : frame.trimmedSize();
            frame.offsetX = frame.offsetY = 0;
        }
        if (number("pivotX") || number("pivotY"))
            frame.pivot = {static_cast<float>(number("pivotX").value_or(0)),
                           static_cast<float>(number("pivotY").value_or(0))};
        return frame;
    }

private:
    [[noreturn]] void refuse(const std::string& cause) const { throw Error("frame " + inQuotes(name_) + ": " + cause); }
    [[nodiscard]] bool isSet(const char* key) const { return element_.attribute(key).as_bool(); }

    [[nodiscard]] std::optional<double> number(const std::string& key) const {
        const pugi::xml_attribute attribute = element_.attribute(key.c_str());
        if (!attribute)
            return std::nullopt;
        const std::optional<double> value = parseNumber(attribute.value());
        if (!value || std::abs(*value) > maxImageSide)
            refuse(inQuotes(key) + " must be a number up to " + std::to_string(maxImageSide));
        return value;
    }

    [[nodiscard]] int pixels(const std::string& key, std::optional<double> otherwise = std::nullopt) const {
        const std::optional<double> value = number(key) ? number(key) : otherwise;
        if (!value)
            refuse(inQuotes(key) + " is missing");
        return static_cast<int>(std::lround(*value));
    }

    pugi::xml_node element_;
    std::string name_;
};

/// Engines draw what juts out of a frame, so the frame grows around its pivot. Says whether it had to.
bool growToHoldPixels(AtlasFrame& frame) {
    const Rect drawn = Rect::at(frame.offsetX, frame.offsetY, frame.trimmedSize());
    if (drawn.isEmpty() || Rect::at(0, 0, frame.size).contains(drawn))
        return false;
    const Rect canvas{std::min(drawn.left, 0), std::min(drawn.top, 0), std::max(drawn.right, frame.size.width),
                      std::max(drawn.bottom, frame.size.height)};
    const Point pivot = frame.pivot.value_or(
        Point{static_cast<float>(frame.size.width) / 2, static_cast<float>(frame.size.height) / 2});
    frame.pivot = {pivot.x - static_cast<float>(canvas.left), pivot.y - static_cast<float>(canvas.top)};
    frame.offsetX -= canvas.left;
    frame.offsetY -= canvas.top;
    frame.size = canvas.size();
    checkImageSize(frame.size.width, frame.size.height);
    return true;
}

/// Animate puts four digits behind a symbol's name, which may itself end in one. None if the frames are not so named.
std::vector<Animation> symbolsOf(std::span<const AtlasFrame> frames) {
    constexpr std::size_t digitCount = 4;
    std::map<std::string, std::multimap<std::string, std::uint32_t>> symbols;
    for (std::uint32_t index = 0; index < frames.size(); ++index) {
        const std::string& name = frames[index].name;
        const std::size_t end = name.size() - digitCount;
        if (name.size() <= digitCount || name.find_first_not_of("0123456789", end) != std::string::npos)
            return {};
        symbols[name.substr(0, std::min(name.find_last_not_of(" _-/", end - 1), end - 1) + 1)].emplace(name, index);
    }
    std::vector<Animation> animations;
    for (const auto& [symbol, members] : symbols) {
        animations.push_back({symbol, {}});
        for (const auto& [name, index] : members)
            animations.back().frames.push_back(index);
    }
    return animations;
}

AtlasDescription describeSparrow(const fs::path& file) {
    const pugi::xml_document document = parseSparrow(file);
    const pugi::xml_node root = document.child("TextureAtlas");
    AtlasDescription atlas{{{}}, {}, {file}, {}};
    AtlasPage& page = atlas.pages.front();
    const fs::path namesake = fs::path(file).replace_extension(".png");
    const std::string stated = root.attribute("imagePath").value();
    page.image = stated.empty() ? namesake : pathBeside(file, stated);
    // Engines are handed the sheet and never read its name, so that is often out of date.
    if (!isFile(page.image) && isFile(namesake)) {
        page.missingImage = std::exchange(page.image, namesake);
        atlas.warnings.push_back(file.string() + ": its sheet " + inQuotes(stated) + " is not there, so " +
                                 inQuotes(namesake.filename().string()) + " is used");
    }

    FrameAllowance allowance;
    std::map<std::string, std::optional<Point>> lastPivots;
    std::size_t grownCount = 0;
    for (const pugi::xml_node element : root.children("SubTexture")) {
        AtlasFrame& frame = page.frames.emplace_back(SubTexture(element).frame());
        // Animate writes a pivot only where it changes.
        std::optional<Point>& last = lastPivots[withoutFrameNumber(frame.name)];
        last = frame.pivot ? frame.pivot : last;
        frame.pivot = last;
        grownCount += growToHoldPixels(frame) ? 1U : 0U;
        allowance.take(1, frame.size);
    }
    if (grownCount > 0)
        atlas.warnings.push_back(file.string() + ": pixels jut out of " + counted(grownCount, "frame") +
                                 "; each is made larger around its pivot");
    atlas.animations = symbolsOf(page.frames);
    return atlas;
}

} // namespace

AtlasDescription readSparrowXml(const fs::path& file) {
    return namingFile(file, [&] { return describeSparrow(file); });
}

bool isSparrowXml(const fs::path& file) {
    try {
        const Bytes bytes = readFile(file);
        pugi::xml_document document;
        // What was read before a fault is kept.
        document.load_buffer(bytes.data(), bytes.size());
        return !document.child("TextureAtlas").child("SubTexture").empty();
    } catch (const Error&) {
        return false;
    }
}

} // namespace posepress::sprites
