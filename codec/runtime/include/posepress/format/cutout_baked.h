#pragma once

#include <posepress/format/cutout.h>

/// The form of an animation in which each column is a chain of cubic pieces. docs/cutout-format.md describes it.
namespace posepress::runtime::format::cutout {

/// In the header's `features`.
inline constexpr std::uint16_t bakedForm = 1;

struct BakedHeader {
    std::uint16_t features;
    std::uint16_t playCount;
    float framesPerSecond;
    std::uint32_t poseCount;
};
static_assert(sizeof(BakedHeader) == 12);

enum class TimeUnit : std::uint8_t { Sixteenths, Ticks, Float };

/// Key times that an editor has rounded to four decimals of a second are whole numbers of these.
inline constexpr double ticksPerSecond = 10'000;

inline double unitsPerFrame(TimeUnit unit, float framesPerSecond) noexcept {
    return unit == TimeUnit::Sixteenths ? 16 : ticksPerSecond / framesPerSecond;
}

/// Of the code that counts the units.
constexpr std::uint32_t timeOrder(TimeUnit unit) noexcept {
    return unit == TimeUnit::Ticks ? 8 : 3;
}

enum class PieceKind : std::uint8_t { Hold, Line, Cubic, Jump };

inline constexpr std::uint32_t orderBits = 5;
inline constexpr std::uint32_t gapOrderBits = 3;
/// No code of an entry has more bits after its leading zeros.
inline constexpr std::uint32_t maxCodeBits = 48;

/// What one step of a cubic piece's two terms adds to its line, at a share of its time. Neither adds more than 1.
inline double bulgeAt(double share) noexcept {
    return 4 * share * (1 - share);
}
inline double twistAt(double share) noexcept {
    return 10 * share * (1 - share) * (1 - 2 * share);
}

} // namespace posepress::runtime::format::cutout
