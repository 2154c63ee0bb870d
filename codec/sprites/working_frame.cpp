#include "codec/sprites/working_frame.h"

#include <array>

namespace posepress::sprites {
namespace {

Pixel premultiplied(Pixel pixel) {
    const auto scaled = [&](int channel) { return (channelOf(pixel, channel) * alphaOf(pixel) + 127) / 255; };
    return makePixel(scaled(0), scaled(1), scaled(2), alphaOf(pixel));
}

template <typename Test>
BitMask maskWhere(const Image& image, const Rect& area, const Test& test) {
    BitMask mask(area);
    const int width = area.width();
    std::vector<std::uint8_t> flags(static_cast<std::size_t>(width) + 8);
    for (int y = area.top; y < area.bottom; ++y) {
        std::transform(image.row(y) + area.left, image.row(y) + area.right, flags.begin(), test);
        mask.setRow(y, flags.data());
    }
    return mask;
}

BitMask visiblePixels(const Image& image, const Rect& area) {
    return maskWhere(image, area, [](Pixel pixel) { return alphaOf(pixel) != 0; });
}

/// The mean of the neighbours that have a colour, the more opaque ones counting for more.
Pixel bledColour(const Image& image, const BitMask& coloured, int x, int y) {
    const Rect around = Rect::at(x, y, {1, 1}).grown(1).within(image.rect());
    std::array<unsigned, 3> sums{};
    unsigned total = 0;
    for (int row = around.top; row < around.bottom; ++row) {
        for (int column = around.left; column < around.right; ++column) {
            const Pixel pixel = image.row(row)[column];
            const unsigned weight = coloured.has(column, row) ? std::max(1U, alphaOf(pixel)) : 0;
            for (std::size_t channel = 0; channel < sums.size(); ++channel)
                sums[channel] += weight * channelOf(pixel, static_cast<int>(channel));
            total += weight;
        }
    }
    total = std::max(total, 1U);
    return makePixel(sums[0] / total, sums[1] / total, sums[2] / total, 0);
}

void bleed(Image& image, int pixels) {
    BitMask coloured = visiblePixels(image, image.rect());
    for (int pass = 0; pass < pixels; ++pass) {
        BitMask reached = coloured;
        reached.dilate(1);
        const Rect area = reached.bounds(image.rect());
        for (int y = area.top; y < area.bottom; ++y) {
            for (int x = area.left; x < area.right; ++x) {
                if (reached.has(x, y) && !coloured.has(x, y))
                    image.row(y)[x] = bledColour(image, coloured, x, y);
            }
        }
        coloured = std::move(reached);
    }
}

Image extruded(const Image& frame, int gutter) {
    Image result(frame.rect().grown(gutter).size());
    for (int y = 0; y < result.height(); ++y) {
        const Pixel* source = frame.row(std::clamp(y - gutter, 0, frame.height() - 1));
        Pixel* next = std::fill_n(result.row(y), gutter, source[0]);
        std::fill_n(std::copy_n(source, frame.width(), next), gutter, source[frame.width() - 1]);
    }
    return result;
}

} // namespace

Image withAlphaMode(Image frame, const Settings& settings) {
    if (settings.alpha == Alpha::Premultiplied)
        std::ranges::transform(frame.pixels(), frame.pixels().begin(), premultiplied);
    else if (settings.alpha == Alpha::Bled)
        bleed(frame, std::max(1, settings.gutterPixels));
    return frame;
}

WorkingFrame::WorkingFrame(const Image& frame, const Settings& settings)
    : pixels(settings.alpha == Alpha::Straight ? extruded(frame, settings.gutterPixels)
                                               : extruded(withAlphaMode(frame, settings), settings.gutterPixels)),
      needed(visiblePixels(pixels, pixels.rect().grown(-settings.gutterPixels))) {
    needed.dilate(settings.trimMarginPixels);
}

} // namespace posepress::sprites
