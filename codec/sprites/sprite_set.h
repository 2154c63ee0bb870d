#pragma once

#include "codec/sprites/image.h"

#include <string>

namespace posepress::sprites {

inline constexpr int maxImageSide = 16384;
inline constexpr std::size_t maxFrameCount = 65536;
/// Of all frames together: 2 GiB.
inline constexpr std::int64_t maxTotalPixels = std::int64_t{1} << 29;
/// Of all animations together, counting a frame once for each that lists it.
inline constexpr std::size_t maxListedFrames = std::size_t{1} << 20;
inline constexpr std::uint32_t maxDurationMicroseconds = 3'600'000'000;
inline constexpr float maxPivotPixels = 1e6F;

using Direction = runtime::SpriteDirection;

struct Point {
    float x = 0;
    float y = 0;

    bool operator==(const Point&) const = default;
};

struct Frame {
    /// In straight alpha, and all zero where alpha is zero.
    Image image;
    std::string name = {};
    std::uint32_t durationMicroseconds = 100'000;
    /// In pixels from the top left corner.
    Point pivot = {};
};

struct Animation {
    std::string name;
    /// At least one, and in forward order whatever the direction.
    std::vector<std::uint32_t> frames;
    Direction direction = Direction::Forward;
    /// Zero for no limit.
    std::uint16_t repeatCount = 0;

    /// The frames of one pass. Ping-pong does not show a frame twice where it turns.
    [[nodiscard]] std::vector<std::uint32_t> steps() const;
};

/// All that goes into one atlas.
struct SpriteSet {
    std::vector<Frame> frames;
    std::vector<Animation> animations;
};

/// As Aseprite spells them: "forward", "reverse", "pingpong" and "pingpong_reverse".
[[nodiscard]] std::span<const std::string_view> directionNames();

/// "128x256".
[[nodiscard]] std::string describe(Size size);

/// Throws Error for a size of nothing or past the limit.
void checkImageSize(std::int64_t width, std::int64_t height);

/// Counts frames before they are made, so that a small file cannot claim the machine's memory.
class FrameAllowance {
public:
    /// Throws Error past the limits.
    void take(std::size_t count, Size size);
    /// For an animation of this many frames.
    void list(std::size_t count);

private:
    std::size_t frames_ = 0;
    std::size_t listed_ = 0;
    std::int64_t pixels_ = 0;
};

} // namespace posepress::sprites
