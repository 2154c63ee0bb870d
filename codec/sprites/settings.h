#pragma once

#include "codec/sprites/texture/texture.h"

#include <string_view>

namespace posepress::sprites {

enum class Method : std::uint8_t { Auto, Grid };
enum class PageRounding : std::uint8_t { None, MultipleOfFour, PowerOfTwo };
using Alpha = runtime::SpriteAlpha;

/// What the settings file and the command line call them, in the order of their values.
[[nodiscard]] std::span<const std::string_view> methodNames();
[[nodiscard]] std::span<const std::string_view> roundingNames();
[[nodiscard]] std::span<const std::string_view> alphaNames();

struct IntRange {
    int min;
    int max;

    [[nodiscard]] constexpr bool contains(std::int64_t value) const { return value >= min && value <= max; }
};

inline constexpr IntRange chunkSideRange{2, 1024};
inline constexpr IntRange detailRange{0, 100};
inline constexpr IntRange toleranceRange{0, 64};
inline constexpr IntRange gutterRange{0, 16};
inline constexpr IntRange trimMarginRange{0, 16};
inline constexpr IntRange pageSideRange{64, 16384};
inline constexpr IntRange mipLevelRange{0, 4};
inline constexpr IntRange minPsnrRange{25, 60};
inline constexpr std::size_t maxPageCount = 256;

struct Settings {
    Method method = Method::Auto;
    /// For the grid method.
    Size chunkSize{8, 8};
    /// For the auto method: 0 is one quad a frame, and more spends quads to save memory.
    int detail = 50;
    /// How far any channel of any pixel may be off, out of 255, before a texture's blocks add their own loss.
    int tolerance = 0;
    int gutterPixels = 1;
    /// Transparent pixels around visible ones that quads cover all the same.
    int trimMarginPixels = 0;
    int maxPageSide = 4096;
    PageRounding rounding = PageRounding::None;
    Alpha alpha = Alpha::Straight;
    Texture texture = {};
    /// For blocks: the patches that they harm most stay exact, until the visible pixels of all frames reach this.
    std::optional<int> minPsnrDecibels = std::nullopt;

    /// The side of the largest page that is also rounded as asked.
    [[nodiscard]] int largestPageSide() const;
    /// The gutter that is stored, which mip levels can widen.
    [[nodiscard]] int storedGutterPixels() const { return std::max(gutterPixels, texture.mipGutterPixels()); }
    /// The side of the largest chunk that fits on such a page with its gutter, in whole blocks.
    [[nodiscard]] int largestChunkSide() const;
    /// Throws Error, naming the setting.
    void check() const;

    bool operator==(const Settings&) const = default;
};

} // namespace posepress::sprites
