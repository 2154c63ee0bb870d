#include "codec/sprites/texture/mip_levels.h"

#include <array>
#include <cmath>

namespace posepress::sprites {
namespace {

/// Light for each sRGB value. It is in whole steps, so that no machine's `pow` can change a level.
const std::array<std::uint32_t, 256>& lightOfValues() {
    static const std::array<std::uint32_t, 256> table = [] {
        std::array<std::uint32_t, 256> lights{};
        for (std::size_t value = 0; value < lights.size(); ++value) {
            const double share = static_cast<double>(value) / 255;
            const double light = share <= 0.04045 ? share / 12.92 : std::pow((share + 0.055) / 1.055, 2.4);
            lights[value] = static_cast<std::uint32_t>(std::lround(65535 * light));
        }
        return lights;
    }();
    return table;
}

unsigned valueOfLight(std::uint32_t light) {
    const auto& table = lightOfValues();
    const auto above = static_cast<unsigned>(std::ranges::lower_bound(table, light) - table.begin());
    return above > 0 && light - table[above - 1] < table[above] - light ? above - 1 : above;
}

Pixel meanOfFour(const std::array<Pixel, 4>& pixels, Alpha mode) {
    if (std::ranges::count(pixels, pixels.front()) == 4)
        return pixels.front();
    unsigned coverage = 0;
    for (const Pixel pixel : pixels)
        coverage += alphaOf(pixel);
    const unsigned alpha = (coverage + 2) / 4;
    Pixel mean = makePixel(0, 0, 0, alpha);
    for (int channel = 0; channel < 3; ++channel) {
        std::uint32_t light = 0;
        for (const Pixel pixel : pixels) {
            unsigned value = channelOf(pixel, channel);
            if (mode == Alpha::Premultiplied && alphaOf(pixel) > 0)
                value = std::min(255U, (255 * value + alphaOf(pixel) / 2) / alphaOf(pixel));
            // Where all four are transparent, what was bled under them carries on.
            light += lightOfValues()[value] * (coverage > 0 ? alphaOf(pixel) : 1);
        }
        const unsigned value = valueOfLight(light / (coverage > 0 ? coverage : 4));
        mean |= (mode == Alpha::Premultiplied ? (value * alpha + 127) / 255 : value) << (8 * channel);
    }
    return mean;
}

Image halved(const Image& image, Alpha mode) {
    Image half(sizeOfLevel(image.size(), 1));
    for (int y = 0; y < half.height(); ++y) {
        const Pixel* upper = image.row(2 * y);
        const Pixel* lower = image.row(2 * y + 1);
        for (int x = 0; x < half.width(); ++x, upper += 2, lower += 2)
            half.row(y)[x] = meanOfFour({upper[0], upper[1], lower[0], lower[1]}, mode);
    }
    return half;
}

} // namespace

std::vector<Image> withMipLevels(Image image, int levelCount, Alpha alpha) {
    std::vector<Image> levels;
    levels.push_back(std::move(image));
    while (std::ssize(levels) < levelCount)
        levels.push_back(halved(levels.back(), alpha));
    return levels;
}

} // namespace posepress::sprites
