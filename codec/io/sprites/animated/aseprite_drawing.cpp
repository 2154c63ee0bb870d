#include "codec/io/sprites/animated/aseprite_file.h"
#include "codec/io/sprites/byte_walker.h"

#include <zlib.h>

#include <set>

namespace posepress::sprites::ase {
namespace {

/// Deflate cannot do better, so a claim past it is refused before memory is set aside.
constexpr std::size_t mostInflation = 1032;

Bytes bytesOf(const Grid& grid, std::size_t bytesEach) {
    const std::size_t size = static_cast<std::size_t>(grid.size.area()) * bytesEach;
    if (size > grid.data.size() * (grid.isDeflated ? mostInflation : 1))
        refuseAsDamaged("a cel claims more pixels than it holds");
    if (!grid.isDeflated)
        return {grid.data.data(), grid.data.data() + size};
    Bytes bytes(size);
    uLongf inflatedSize = size;
    if (uncompress(bytes.data(), &inflatedSize, grid.data.data(), grid.data.size()) != Z_OK || inflatedSize != size)
        refuseAsDamaged("a cel cannot be decoded");
    return bytes;
}

class FramePainter {
public:
    FramePainter(const File& file, std::size_t frame)
        : file_(file), cels_(file.cels[frame]), palette_(std::prev(file.palettes.upper_bound(frame))->second) {
        for (const auto& [layer, cel] : cels_) {
            Place place{static_cast<int>(layer) + cel.zIndex, cel.zIndex, layer};
            for (std::optional<std::size_t> group = groupOf(layer); group; group = groupOf(*group)) {
                members_[group].insert(place);
                place = {static_cast<int>(*group), 0, *group};
            }
            members_[std::nullopt].insert(place);
        }
    }

    Image draw(std::optional<std::size_t> group = std::nullopt) {
        Image canvas(file_.facts.size);
        for (const Place& place : members_[group]) {
            const Layer& layer = file_.layers[place.layer];
            if (layer.isGroup) {
                drawOver(canvas, draw(place.layer), 0, 0, layer.blend);
                continue;
            }
            const Cel& cel = cels_.at(place.layer);
            drawOver(canvas, cel.tiles ? tilesOf(cel.grid, *cel.tiles, layer) : pixelsOf(cel.grid, layer), cel.x, cel.y,
                     {layer.blend.mode, static_cast<std::uint8_t>(productOfBytes(cel.opacity, layer.blend.opacity))});
        }
        return canvas;
    }

private:
    /// Ordered from the back to the front.
    struct Place {
        int order = 0;
        int zIndex = 0;
        std::size_t layer = 0;

        bool operator<(const Place& other) const {
            return std::tie(order, zIndex) < std::tie(other.order, other.zIndex);
        }
    };

    [[nodiscard]] std::optional<std::size_t> groupOf(std::size_t layer) const {
        return file_.drawsGroupsApart ? file_.layers[layer].parent : std::nullopt;
    }

    [[nodiscard]] Image pixelsOf(const Grid& grid, const Layer& layer) const {
        const auto bytesEach = static_cast<std::size_t>(file_.colourMode);
        const Bytes bytes = bytesOf(grid, bytesEach);
        Image image(grid.size);
        for (const std::uint8_t* stored = bytes.data(); Pixel & pixel : image.pixels()) {
            if (file_.colourMode == ColourMode::Rgba)
                pixel = qFromLittleEndian<Pixel>(stored);
            else if (file_.colourMode == ColourMode::Grey)
                pixel = makePixel(stored[0], stored[0], stored[0], stored[1]);
            else if (layer.isBackground || *stored != file_.transparentIndex)
                pixel = palette_[*stored];
            stored += bytesEach;
        }
        return image;
    }

    [[nodiscard]] Image tilesOf(const Grid& grid, const TileMasks& masks, const Layer& layer) const {
        const auto& [tile, strip] = file_.tilesets.at(layer.tileset.value_or(0));
        const Image tiles = pixelsOf(strip, layer);
        const Bytes bytes = bytesOf(grid, sizeof(std::uint32_t));
        Image image({grid.size.width * tile.width, grid.size.height * tile.height});
        ByteWalker cells(bytes);
        for (int cell = 0; !cells.isAtEnd(); ++cell) {
            const auto stored = cells.little<std::uint32_t>();
            const std::int64_t top = std::int64_t{stored & masks.index} * tile.height;
            // Aseprite leaves a cell empty if its tile has been deleted.
            for (int pixel = 0; top < tiles.height() && pixel < tile.area(); ++pixel) {
                const int x = pixel % tile.width;
                const int y = pixel / tile.width;
                int fromX = (stored & masks.flipsX) != 0 ? tile.width - 1 - x : x;
                int fromY = (stored & masks.flipsY) != 0 ? tile.height - 1 - y : y;
                if ((stored & masks.swapsAxes) != 0)
                    std::swap(fromX, fromY);
                if (fromX < tile.width && fromY < tile.height)
                    image.row(cell / grid.size.width * tile.height + y)[cell % grid.size.width * tile.width + x] =
                        tiles.row(static_cast<int>(top) + fromY)[fromX];
            }
        }
        return image;
    }

    const File& file_;
    const std::map<std::size_t, Cel>& cels_;
    const Palette& palette_;
    /// What each group holds in this frame, and under no group what the sprite does.
    std::map<std::optional<std::size_t>, std::set<Place>> members_;
};

} // namespace

std::vector<Image> drawFrames(const File& file) {
    std::vector<Image> frames;
    while (frames.size() < file.cels.size())
        frames.push_back(FramePainter(file, frames.size()).draw());
    return frames;
}

} // namespace posepress::sprites::ase
