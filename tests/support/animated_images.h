#pragma once

#include "codec/sprites/image.h"

#include <string>

/// Writers of the files that hold several frames.
namespace posepress::testing {

struct ApngPart {
    sprites::Image image;
    int x = 0;
    std::uint16_t milliseconds = 50;
    /// As the format numbers them.
    char disposal = 0;
    char blending = 0;
};

/// The first part gives the size. It plays twice.
[[nodiscard]] std::string apngOf(std::span<const ApngPart> parts);

/// Lossless, with each frame 40 ms longer than the one before. It plays three times.
[[nodiscard]] std::string webpOf(std::span<const sprites::Image> frames);

/// An image of one row.
[[nodiscard]] sprites::Image rowOfPixels(std::initializer_list<sprites::Pixel> pixels);

/// Chunks go into the last frame. Numbers are the specification's.
class AsepriteFile {
public:
    struct Layer {
        int flags = 1;
        int kind = 0;
        int level = 0;
        int blendMode = 0;
        int opacity = 255;
    };
    struct Place {
        int layer = 0;
        int x = 0;
        int opacity = 255;
        int zIndex = 0;
    };

    explicit AsepriteFile(sprites::Size size, int depth = 32, int flags = 1);

    AsepriteFile& frame(int milliseconds);
    AsepriteFile& layer(const std::string& name, Layer layer);
    AsepriteFile& cel(Place place, sprites::Size size, std::string_view pixels);
    AsepriteFile& cel(Place place, const sprites::Image& image);
    AsepriteFile& linkedCel(Place place, int frame);
    AsepriteFile& tileset(sprites::Size tile, const sprites::Image& strip);
    AsepriteFile& tileRow(Place place, std::initializer_list<std::uint32_t> cells);
    /// Index 1 is the transparent one.
    AsepriteFile& palette(std::initializer_list<sprites::Pixel> colours);
    AsepriteFile& tag(const std::string& name, int first, int last, int direction, int repeatCount);
    /// A nine-patch whose corner is at 1,0, with a pivot from each frame on.
    AsepriteFile& slice(std::initializer_list<std::pair<int, int>> pivotXsByFrame);

    [[nodiscard]] std::string bytes() const;

private:
    struct Frame {
        int milliseconds = 100;
        std::vector<std::string> chunks = {};
    };

    AsepriteFile& chunk(int kind, const std::string& data);
    AsepriteFile& celChunk(Place place, int kind, const std::string& data);

    std::string header_;
    std::vector<Frame> frames_{1};
};

} // namespace posepress::testing
