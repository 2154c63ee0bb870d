#include "codec/sprites/blend.h"

#include <array>
#include <cmath>

namespace posepress::sprites {
namespace {

using Channels = std::array<int, channelCount>;
using Shares = std::array<double, 3>;
constexpr std::size_t alphaChannel = 3;

Channels channelsOf(Pixel pixel) {
    const auto at = [=](int channel) { return static_cast<int>(channelOf(pixel, channel)); };
    return {at(0), at(1), at(2), at(3)};
}

int quotientOfBytes(int a, int b) {
    return a == 0 ? 0 : a >= b ? 255 : (255 * a + b / 2) / b;
}

int screened(int under, int over) {
    return under + over - productOfBytes(under, over);
}

int hardLit(int lit, int light) {
    return light < 128 ? productOfBytes(lit, 2 * light) : screened(lit, 2 * light - 255);
}

double softLit(double lit, double light) {
    const double brightest = lit <= 0.25 ? ((16 * lit - 12) * lit + 4) * lit : std::sqrt(lit);
    return lit + (2 * light - 1) * (light <= 0.5 ? lit * (1 - lit) : brightest - lit);
}

int mixedChannel(int under, int over, BlendMode mode) {
    switch (mode) {
    case BlendMode::Multiply:
        return productOfBytes(under, over);
    case BlendMode::Screen:
        return screened(under, over);
    case BlendMode::Overlay:
        return hardLit(over, under);
    case BlendMode::Darken:
        return std::min(under, over);
    case BlendMode::Lighten:
        return std::max(under, over);
    case BlendMode::ColourDodge:
        return quotientOfBytes(under, 255 - over);
    case BlendMode::ColourBurn:
        return 255 - quotientOfBytes(255 - under, over);
    case BlendMode::HardLight:
        return hardLit(under, over);
    case BlendMode::SoftLight:
        return static_cast<int>(std::lround(255 * softLit(under / 255.0, over / 255.0)));
    case BlendMode::Difference:
        return std::abs(under - over);
    case BlendMode::Exclusion:
        return under + over - 2 * productOfBytes(under, over);
    case BlendMode::Addition:
        return std::min(under + over, 255);
    case BlendMode::Subtract:
        return std::max(under - over, 0);
    case BlendMode::Divide:
        return quotientOfBytes(under, over);
    default:
        return over;
    }
}

double luminosityOf(const Shares& colour) {
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2];
}

Shares withLuminosityOf(Shares colour, const Shares& model) {
    const double step = luminosityOf(model) - luminosityOf(colour);
    for (double& share : colour)
        share += step;
    const double grey = luminosityOf(colour);
    const auto [least, most] = std::ranges::minmax(colour);
    for (double& share : colour) {
        if (least < 0)
            share = grey + (share - grey) * grey / (grey - least);
        if (most > 1)
            share = grey + (share - grey) * (1 - grey) / (most - grey);
    }
    return colour;
}

Shares withSaturationOf(Shares colour, const Shares& model) {
    const double saturation = std::ranges::max(model) - std::ranges::min(model);
    const auto [least, most] = std::ranges::minmax(colour);
    for (double& share : colour)
        share = most > least ? (share - least) * saturation / (most - least) : 0;
    return colour;
}

/// The colour that `over` gives where both are opaque.
Channels mixedColour(const Channels& under, Channels over, BlendMode mode) {
    if (mode < BlendMode::Hue || mode > BlendMode::Luminosity) {
        for (std::size_t channel = 0; channel < alphaChannel; ++channel)
            over[channel] = mixedChannel(under[channel], over[channel], mode);
        return over;
    }
    const Shares below{under[0] / 255.0, under[1] / 255.0, under[2] / 255.0};
    const Shares above{over[0] / 255.0, over[1] / 255.0, over[2] / 255.0};
    const Shares tint = mode == BlendMode::Hue          ? withSaturationOf(above, below)
                        : mode == BlendMode::Saturation ? withSaturationOf(below, above)
                        : mode == BlendMode::Colour     ? above
                                                        : below;
    const Shares colour = withLuminosityOf(tint, mode == BlendMode::Luminosity ? above : below);
    for (std::size_t channel = 0; channel < alphaChannel; ++channel)
        over[channel] = colour[channel] > 0 ? static_cast<int>(255 * std::min(colour[channel], 1.0)) : 0;
    return over;
}

/// Neither may be wholly transparent.
Channels covered(Channels under, const Channels& over) {
    under[alphaChannel] = screened(under[alphaChannel], over[alphaChannel]);
    for (std::size_t channel = 0; channel < alphaChannel; ++channel)
        under[channel] += (over[channel] - under[channel]) * over[alphaChannel] / under[alphaChannel];
    return under;
}

} // namespace

Pixel blended(Pixel under, Pixel over, Blend blend) {
    const Channels below = channelsOf(under);
    Channels above = channelsOf(over);
    above[alphaChannel] = productOfBytes(above[alphaChannel], blend.opacity);
    if (above[alphaChannel] == 0)
        return under;
    Channels result = below[alphaChannel] == 0 ? above : covered(below, above);
    if (blend.mode != BlendMode::Normal && below[alphaChannel] > 0) {
        // A mode counts for as much as there is below to mix with.
        const Channels mixed = covered(below, mixedColour(below, above, blend.mode));
        for (const int share : {below[alphaChannel], productOfBytes(below[alphaChannel], above[alphaChannel])}) {
            for (std::size_t channel = 0; channel < alphaChannel; ++channel)
                result[channel] += productOfBytes(mixed[channel] - result[channel], share);
        }
    }
    const auto at = [&](std::size_t channel) { return static_cast<unsigned>(result[channel]); };
    return makePixel(at(0), at(1), at(2), at(3));
}

void drawOver(Image& canvas, const Image& picture, int x, int y, Blend blend) {
    const Rect area = picture.rect().moved(x, y).within(canvas.rect());
    for (int row = area.top; row < area.bottom; ++row) {
        for (int column = area.left; column < area.right; ++column)
            canvas.row(row)[column] = blended(canvas.row(row)[column], picture.row(row - y)[column - x], blend);
    }
}

} // namespace posepress::sprites
