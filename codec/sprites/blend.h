#pragma once

#include "codec/sprites/image.h"

namespace posepress::sprites {

/// As Aseprite numbers them.
enum class BlendMode : std::uint8_t {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColourDodge,
    ColourBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Colour,
    Luminosity,
    Addition,
    Subtract,
    Divide,
};

struct Blend {
    BlendMode mode = BlendMode::Normal;
    std::uint8_t opacity = 255;
};

/// Of two shares out of 255, rounded.
[[nodiscard]] constexpr int productOfBytes(int a, int b) {
    const int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

/// In straight alpha, by the W3C's formulas for colours and with Aseprite's rounding and treatment of alpha.
[[nodiscard]] Pixel blended(Pixel under, Pixel over, Blend blend);

/// What falls outside the canvas is left out.
void drawOver(Image& canvas, const Image& picture, int x, int y, Blend blend);

} // namespace posepress::sprites
