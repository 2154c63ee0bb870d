#include "codec/io/sprites/animated/aseprite_file.h"
#include "codec/io/sprites/byte_walker.h"
#include "codec/io/text.h"

#include <cmath>
#include <set>

namespace posepress::sprites::ase {
namespace {

constexpr std::size_t headerBytes = 128;
constexpr std::size_t maxGroupDepth = 64;
/// Of all frames together, counting a linked cel each time.
constexpr std::int64_t maxDrawnPixels = 4 * maxTotalPixels;

enum class ChunkKind : std::uint16_t {
    OldPalette = 4,
    SixBitPalette = 0x11,
    Layer = 0x2004,
    Cel = 0x2005,
    CelBounds = 0x2006,
    ColourProfile = 0x2007,
    ExternalFiles = 0x2008,
    Mask = 0x2016,
    Path = 0x2017,
    Tags = 0x2018,
    Palette = 0x2019,
    UserData = 0x2020,
    Slice = 0x2022,
    Tileset = 0x2023,
};
enum class LayerKind : std::uint16_t { Image, Group, Tilemap };
enum class CelKind : std::uint16_t { Raw, Linked, Deflated, Tilemap };

std::string takeName(ByteWalker& chunk) {
    return storedName(asText(chunk.take(chunk.word())));
}

Size takeSize(ByteWalker& chunk) {
    return {chunk.word(), chunk.word()};
}

/// Its first four bytes count it, and themselves.
ByteWalker takeBlock(ByteWalker& bytes) {
    return ByteWalker(bytes.take(std::max(bytes.little<std::uint32_t>(), 4U) - 4));
}

[[noreturn]] void refuseLayer(const Layer& layer, const std::string& cause) {
    throw Error("the layer " + inQuotes(layer.name) + " " + cause + "; hide it, or export a sheet");
}

class ChunkReader {
public:
    File read(std::span<const std::uint8_t> bytes) && {
        ByteWalker rest(bytes);
        readHeader(ByteWalker(rest.take(headerBytes)));
        for (; frame_ < file_.cels.size(); ++frame_)
            readFrame(takeBlock(rest));
        for (std::size_t frame = 0; !pivotKeys_.empty() && frame < file_.cels.size(); ++frame) {
            const auto next = pivotKeys_.upper_bound(frame);
            file_.facts.pivots.push_back((next == pivotKeys_.begin() ? next : std::prev(next))->second);
        }
        if (file_.cels.size() == 1 && file_.facts.tags.empty() && pivotKeys_.empty())
            file_.facts.delaysMicroseconds.clear();
        file_.facts.warnings.assign(warnings_.begin(), warnings_.end());
        return std::move(file_);
    }

private:
    void readHeader(ByteWalker header) {
        header.take(6);
        file_.cels.resize(header.word());
        file_.facts.size = takeSize(header);
        checkImageSize(file_.facts.size.width, file_.facts.size.height);
        FrameAllowance().take(file_.cels.size(), file_.facts.size);
        const unsigned depth = header.word();
        if (file_.cels.empty() || (depth != 8 && depth != 16 && depth != 32))
            refuseAsDamaged("it has no frames, or no known colour mode");
        file_.colourMode = static_cast<ColourMode>(depth / 8);
        const auto flags = header.little<std::uint32_t>();
        layersHaveOpacity_ = (flags & 1U) != 0;
        file_.drawsGroupsApart = (flags & 2U) != 0;
        usualMilliseconds_ = header.word();
        header.take(8);
        file_.transparentIndex = header.byte();
        header.take(5);
        if (const Size pixel{header.byte(), header.byte()}; pixel.area() > 0 && pixel.width != pixel.height)
            warnings_.insert("its pixels have a ratio of " + describe(pixel) + ", which the game has to apply");
    }

    void readFrame(ByteWalker frame) {
        if (frame.word() != 0xF1FA)
            refuseAsDamaged("frame " + std::to_string(frame_) + " is not where it should be");
        const std::uint32_t shortCount = frame.word();
        const std::uint32_t milliseconds = frame.word();
        file_.facts.delaysMicroseconds.push_back(1000 *
                                                 std::max(milliseconds > 0 ? milliseconds : usualMilliseconds_, 1U));
        frame.take(2);
        const auto longCount = frame.little<std::uint32_t>();
        for (std::uint32_t left = longCount > 0 ? longCount : shortCount; left > 0; --left)
            readChunk(takeBlock(frame));
    }

    void readChunk(ByteWalker chunk) {
        switch (static_cast<ChunkKind>(chunk.word())) {
        case ChunkKind::OldPalette:
            return readOldPalette(chunk, 255);
        case ChunkKind::SixBitPalette:
            return readOldPalette(chunk, 63);
        case ChunkKind::Palette:
            return readPalette(chunk);
        case ChunkKind::Layer:
            return readLayer(chunk);
        case ChunkKind::Cel:
            return readCel(chunk);
        case ChunkKind::Tags:
            return readTags(chunk);
        case ChunkKind::Slice:
            return readSlice(chunk);
        case ChunkKind::Tileset:
            return readTileset(chunk);
        case ChunkKind::CelBounds:
        case ChunkKind::ColourProfile:
        case ChunkKind::ExternalFiles:
        case ChunkKind::Mask:
        case ChunkKind::Path:
        case ChunkKind::UserData:
            return;
        }
        warnings_.insert("it has data from a later Aseprite, which is not read");
    }

    Palette& palette() { return file_.palettes.try_emplace(frame_, file_.palettes.rbegin()->second).first->second; }

    void readOldPalette(ByteWalker& chunk, unsigned full) {
        std::size_t index = 0;
        for (unsigned packets = hasNewPalette_ ? 0 : chunk.word(); packets > 0; --packets) {
            index += chunk.byte();
            const unsigned count = chunk.byte();
            for (const std::size_t end = index + (count == 0 ? 256 : count); index < end; ++index) {
                const std::span<const std::uint8_t> colour = chunk.take(3);
                const auto at = [&](std::size_t channel) {
                    return std::min(255U, (colour[channel] * 255U + full / 2) / full);
                };
                if (index < palette().size())
                    palette()[index] = makePixel(at(0), at(1), at(2), 255);
            }
        }
    }

    void readPalette(ByteWalker& chunk) {
        hasNewPalette_ = true;
        chunk.take(4);
        const auto first = chunk.little<std::uint32_t>();
        const auto last = chunk.little<std::uint32_t>();
        chunk.take(8);
        for (std::size_t index = first; index <= last && index < palette().size(); ++index) {
            const bool isNamed = (chunk.word() & 1U) != 0;
            palette()[index] = chunk.little<Pixel>();
            if (isNamed)
                takeName(chunk);
        }
    }

    void readLayer(ByteWalker& chunk) {
        constexpr unsigned visible = 1;
        constexpr unsigned background = 8;
        constexpr unsigned reference = 64;
        const unsigned flags = chunk.word();
        const auto kind = static_cast<LayerKind>(chunk.word());
        const std::size_t depth = chunk.word();
        chunk.take(4);
        const unsigned mode = chunk.word();
        const std::uint8_t opacity = chunk.take(4)[0];
        if (depth > openGroups_.size() || frame_ > 0)
            refuseAsDamaged("its layers are out of order");
        if (depth > maxGroupDepth)
            throw Error("its groups nest deeper than the limit of " + std::to_string(maxGroupDepth));
        openGroups_.resize(depth);

        Layer& layer = file_.layers.emplace_back(Layer{takeName(chunk), {}, {}});
        layer.parent = depth > 0 ? std::optional(openGroups_.back()) : std::nullopt;
        layer.isShown =
            (flags & (visible | reference)) == visible && (depth == 0 || file_.layers[openGroups_.back()].isShown);
        layer.isBackground = (flags & background) != 0;
        layer.isGroup = kind == LayerKind::Group;
        if (kind == LayerKind::Tilemap)
            layer.tileset = chunk.little<std::uint32_t>();
        if (layer.isGroup)
            openGroups_.push_back(file_.layers.size() - 1);
        if (!layer.isShown || layer.isBackground || (layer.isGroup && !file_.drawsGroupsApart))
            return;
        if (kind > LayerKind::Tilemap || mode > static_cast<unsigned>(BlendMode::Divide))
            refuseLayer(layer, "is of a kind or has a blend mode that is not known");
        layer.blend = {static_cast<BlendMode>(mode), layersHaveOpacity_ ? opacity : std::uint8_t{255}};
        if (layer.blend.mode == BlendMode::Hue || layer.blend.mode == BlendMode::Saturation)
            warnings_.insert("the layer " + inQuotes(layer.name) +
                             " blends by hue or saturation, which Aseprite may draw otherwise where a colour's two "
                             "least channels are equal");
        if (layer.isGroup) {
            // Each group is drawn on a canvas of its own.
            countDrawn(file_.facts.size.area() * std::ssize(file_.cels));
            FrameAllowance().take(openGroups_.size(), file_.facts.size);
        }
    }

    void readCel(ByteWalker& chunk) {
        const std::size_t index = chunk.word();
        if (index >= file_.layers.size() || file_.layers[index].isGroup)
            refuseAsDamaged("a cel has no layer");
        const Layer& layer = file_.layers[index];
        if (!layer.isShown)
            return;
        Cel cel{chunk.little<std::int16_t>(), chunk.little<std::int16_t>(), chunk.byte()};
        const auto kind = static_cast<CelKind>(chunk.word());
        cel.zIndex = chunk.little<std::int16_t>();
        chunk.take(5);
        if (kind == CelKind::Linked) {
            const std::size_t linked = chunk.word();
            if (linked >= frame_ || !file_.cels[linked].contains(index))
                refuseAsDamaged("a cel is linked to none");
            cel.grid = file_.cels[linked][index].grid;
            cel.tiles = file_.cels[linked][index].tiles;
        } else {
            cel.grid.size = takeSize(chunk);
            if (kind > CelKind::Tilemap || (kind == CelKind::Tilemap && chunk.word() != 32))
                refuseLayer(layer, "has a cel of a kind that is not known");
            if (kind == CelKind::Tilemap) {
                const auto mask = [&] { return chunk.little<std::uint32_t>(); };
                cel.tiles = {mask(), mask(), mask(), mask()};
                chunk.take(10);
            }
            cel.grid = {cel.grid.size, chunk.takeRest(), kind != CelKind::Raw};
        }
        if (cel.grid.size.area() == 0)
            return;
        checkImageSize(cel.grid.size.width, cel.grid.size.height);
        countDrawn(cel.grid.size.area());
        if (cel.tiles) {
            if (!layer.tileset || !file_.tilesets.contains(*layer.tileset))
                refuseLayer(layer, "takes its tiles from another file");
            const auto& [tile, strip] = file_.tilesets[*layer.tileset];
            checkImageSize(std::int64_t{cel.grid.size.width} * tile.width,
                           std::int64_t{cel.grid.size.height} * tile.height);
            countDrawn(cel.grid.size.area() * tile.area() + strip.size.area());
        }
        file_.cels[frame_][index] = cel;
    }

    void countDrawn(std::int64_t pixels) {
        drawnPixels_ += pixels;
        if (drawnPixels_ > maxDrawnPixels)
            throw Error("its cels together are past the limit of " + std::to_string(maxDrawnPixels) + " pixels");
    }

    void readTileset(ByteWalker& chunk) {
        const auto id = chunk.little<std::uint32_t>();
        const auto flags = chunk.little<std::uint32_t>();
        const auto count = chunk.little<std::uint32_t>();
        const Size tile = takeSize(chunk);
        chunk.take(16);
        takeName(chunk);
        const bool linksToAFile = (flags & 1U) != 0;
        if (const bool holdsTiles = (flags & 2U) != 0; !holdsTiles)
            return;
        chunk.take(linksToAFile ? 12 : 4);
        checkImageSize(tile.width, tile.height);
        if (count * tile.area() > maxTotalPixels)
            throw Error("a tileset is past the limit of " + std::to_string(maxTotalPixels) + " pixels");
        file_.tilesets.try_emplace(
            id, Tileset{tile, {{tile.width, tile.height * static_cast<int>(count)}, chunk.takeRest()}});
    }

    void readTags(ByteWalker& chunk) {
        const unsigned count = chunk.word();
        chunk.take(8);
        for (unsigned index = 0; index < count; ++index) {
            const std::uint32_t first = chunk.word();
            const std::uint32_t last = chunk.word();
            const std::uint8_t direction = chunk.byte();
            const std::uint16_t repeatCount = chunk.word();
            chunk.take(10);
            Animation tag{takeName(chunk), {}, static_cast<Direction>(direction), repeatCount};
            if (direction >= directionNames().size())
                throw Error("the tag " + inQuotes(tag.name) + " has a direction that is not known");
            for (std::uint32_t frame = first; frame <= last && frame < file_.cels.size(); ++frame)
                tag.frames.push_back(frame);
            listed_.list(tag.frames.size());
            if (last >= file_.cels.size() || first > last)
                warnings_.insert("the tag " + inQuotes(tag.name) + " names frames that are not there");
            if (!tag.frames.empty())
                file_.facts.tags.push_back(std::move(tag));
        }
    }

    void readSlice(ByteWalker& chunk) {
        const auto keyCount = chunk.little<std::uint32_t>();
        const auto flags = chunk.little<std::uint32_t>();
        const bool hasCentre = (flags & 1U) != 0;
        if (const bool hasPivot = (flags & 2U) != 0; !hasPivot)
            return;
        if (!pivotKeys_.empty()) {
            warnings_.insert("several slices have a pivot; that of " + inQuotes(pivotSlice_) + " is used");
            return;
        }
        chunk.take(4);
        pivotSlice_ = takeName(chunk);
        const auto coordinate = [&] { return static_cast<float>(chunk.little<std::int32_t>()); };
        for (std::uint32_t key = 0; key < keyCount; ++key) {
            const auto frame = chunk.little<std::uint32_t>();
            const Point corner{coordinate(), coordinate()};
            chunk.take(hasCentre ? 24 : 8);
            const Point pivot{corner.x + coordinate(), corner.y + coordinate()};
            if (std::max(std::abs(pivot.x), std::abs(pivot.y)) > maxPivotPixels)
                refuseAsDamaged("a pivot lies far outside the picture");
            pivotKeys_[frame] = pivot;
        }
    }

    File file_;
    std::size_t frame_ = 0;
    std::uint32_t usualMilliseconds_ = 0;
    bool layersHaveOpacity_ = false;
    bool hasNewPalette_ = false;
    std::vector<std::size_t> openGroups_;
    std::int64_t drawnPixels_ = 0;
    FrameAllowance listed_;
    std::string pivotSlice_;
    std::map<std::size_t, Point> pivotKeys_;
    std::set<std::string> warnings_;
};

} // namespace

bool hasSignature(std::span<const std::uint8_t> bytes) {
    // The depth too, since a JPEG can have the magic number as a length.
    return bytes.size() >= 14 && qFromLittleEndian<std::uint16_t>(&bytes[4]) == 0xA5E0 &&
           qFromLittleEndian<std::uint16_t>(&bytes[12]) <= 32;
}

File readChunks(std::span<const std::uint8_t> bytes) {
    return ChunkReader().read(bytes);
}

} // namespace posepress::sprites::ase
