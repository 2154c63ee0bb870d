#pragma once

#include "codec/io/sprites/image_file.h"
#include "codec/sprites/blend.h"

#include <array>
#include <map>

/// The .aseprite or .ase file that an artist works in, by its published specification.
namespace posepress::sprites::ase {

/// The value is the bytes of a pixel.
enum class ColourMode : std::uint8_t { Indexed = 1, Grey = 2, Rgba = 4 };
using Palette = std::array<Pixel, 256>;

struct Layer {
    std::string name;
    std::optional<std::size_t> parent;
    Blend blend;
    /// With all the groups around it, and not merely as a reference.
    bool isShown = false;
    bool isGroup = false;
    /// It has no transparent index.
    bool isBackground = false;
    std::optional<std::uint32_t> tileset = std::nullopt;
};

/// Rows of pixels or of tiles, still in the file's bytes.
struct Grid {
    Size size;
    std::span<const std::uint8_t> data;
    bool isDeflated = true;
};

struct TileMasks {
    std::uint32_t index = 0;
    std::uint32_t flipsX = 0;
    std::uint32_t flipsY = 0;
    std::uint32_t swapsAxes = 0;
};

struct Cel {
    int x = 0;
    int y = 0;
    std::uint8_t opacity = 255;
    /// How many layers later than its own it is drawn.
    int zIndex = 0;
    Grid grid = {};
    std::optional<TileMasks> tiles = std::nullopt;
};

struct Tileset {
    Size tile;
    /// The tiles, one below the other.
    Grid strip;
};

/// It views the bytes that it was read from.
struct File {
    ImageFacts facts;
    ColourMode colourMode = ColourMode::Rgba;
    std::uint8_t transparentIndex = 0;
    /// Otherwise groups only hide their layers.
    bool drawsGroupsApart = false;
    std::vector<Layer> layers = {};
    /// For each frame, those of the shown layers, by layer.
    std::vector<std::map<std::size_t, Cel>> cels = {};
    /// Each holds from its frame until the next.
    std::map<std::size_t, Palette> palettes = {{0, {}}};
    std::map<std::uint32_t, Tileset> tilesets = {};
};

[[nodiscard]] bool hasSignature(std::span<const std::uint8_t> bytes);

/// Inflates nothing. Throws Error with the cause, also for what would be drawn wrong or is past a limit.
[[nodiscard]] File readChunks(std::span<const std::uint8_t> bytes);

/// Each frame as Aseprite shows it. Throws Error with the cause.
[[nodiscard]] std::vector<Image> drawFrames(const File& file);

} // namespace posepress::sprites::ase
