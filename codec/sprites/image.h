#pragma once

#include <posepress/sprites.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace posepress::sprites {

/// Red, green, blue and alpha, from the lowest byte up, which is also their order in memory.
using Pixel = std::uint32_t;
using Flip = runtime::SpriteFlip;

inline constexpr int channelCount = 4;
inline constexpr Pixel colourBits = 0x00FFFFFF;

[[nodiscard]] constexpr unsigned channelOf(Pixel pixel, int channel) {
    return pixel >> (8 * channel) & 0xFFU;
}
[[nodiscard]] constexpr unsigned alphaOf(Pixel pixel) {
    return pixel >> 24U;
}
[[nodiscard]] constexpr Pixel makePixel(unsigned red, unsigned green, unsigned blue, unsigned alpha) {
    return red | green << 8U | blue << 16U | alpha << 24U;
}
/// In the channel where they differ most.
[[nodiscard]] constexpr int differenceOf(Pixel a, Pixel b) {
    int most = 0;
    for (int channel = 0; channel < channelCount; ++channel) {
        const int step = static_cast<int>(channelOf(a, channel)) - static_cast<int>(channelOf(b, channel));
        most = std::max({most, step, -step});
    }
    return most;
}

[[nodiscard]] constexpr bool flipsX(Flip flip) {
    return flip == Flip::X || flip == Flip::XY;
}
[[nodiscard]] constexpr bool flipsY(Flip flip) {
    return flip == Flip::Y || flip == Flip::XY;
}
inline constexpr Flip allFlips[] = {Flip::None, Flip::X, Flip::Y, Flip::XY};

struct Size {
    int width = 0;
    int height = 0;

    [[nodiscard]] std::int64_t area() const { return std::int64_t{width} * height; }
    bool operator==(const Size&) const = default;
};

/// Pixels from left and top, up to but without right and bottom.
struct Rect {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    [[nodiscard]] static Rect at(int x, int y, Size size) { return {x, y, x + size.width, y + size.height}; }

    [[nodiscard]] int width() const { return right - left; }
    [[nodiscard]] int height() const { return bottom - top; }
    [[nodiscard]] Size size() const { return {width(), height()}; }
    [[nodiscard]] std::int64_t area() const { return size().area(); }
    [[nodiscard]] bool isEmpty() const { return right <= left || bottom <= top; }
    [[nodiscard]] bool contains(const Rect& other) const {
        return other.left >= left && other.top >= top && other.right <= right && other.bottom <= bottom;
    }
    [[nodiscard]] Rect grown(int by) const { return {left - by, top - by, right + by, bottom + by}; }
    [[nodiscard]] Rect moved(int x, int y) const { return {left + x, top + y, right + x, bottom + y}; }
    [[nodiscard]] Rect within(const Rect& other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }
    bool operator==(const Rect&) const = default;
};

class Image {
public:
    Image() = default;
    /// Transparent.
    explicit Image(Size size) : size_(size), pixels_(static_cast<std::size_t>(size.area())) {}

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] int width() const { return size_.width; }
    [[nodiscard]] int height() const { return size_.height; }
    [[nodiscard]] Rect rect() const { return Rect::at(0, 0, size_); }

    [[nodiscard]] Pixel* row(int y) { return pixels_.data() + std::ptrdiff_t{y} * size_.width; }
    [[nodiscard]] const Pixel* row(int y) const { return pixels_.data() + std::ptrdiff_t{y} * size_.width; }
    [[nodiscard]] std::span<Pixel> pixels() { return pixels_; }
    [[nodiscard]] std::span<const Pixel> pixels() const { return pixels_; }

    /// Rectangles must lie inside the images.
    [[nodiscard]] Image cropped(const Rect& rect, Flip flip = Flip::None) const;
    void paste(const Image& image, int x, int y);
    [[nodiscard]] std::uint64_t hash() const;

    bool operator==(const Image&) const = default;

private:
    Size size_;
    std::vector<Pixel> pixels_;
};

/// Whether they are of one size, and no channel differs by more than `tolerance`.
[[nodiscard]] bool areAlike(const Image& a, const Image& b, int tolerance);

} // namespace posepress::sprites
