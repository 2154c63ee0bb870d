#pragma once

#include <cstdint>

/// The layout of a pack's sprite entry, shared by the runtime and the encoder. docs/sprite-format.md describes it.
namespace posepress::runtime::format::sprite {

inline constexpr std::uint16_t version = 1;

/// The tables follow in the order of their counts. Bytes after them are left for later versions, and passed over.
struct Header {
    std::uint16_t version;
    std::uint8_t alpha;
    std::uint8_t gutterPixels;
    std::uint32_t pageCount;
    std::uint32_t chunkCount;
    std::uint32_t quadCount;
    std::uint32_t layoutCount;
    std::uint32_t frameCount;
    std::uint32_t animationCount;
    /// Of two tables: each step's frame, then its end in microseconds from the start of its animation.
    std::uint32_t stepCount;
    /// After a table of where each name ends: those of the pages, then the frames, then the animations.
    std::uint32_t nameBytes;
};

struct Page {
    std::uint16_t width;
    std::uint16_t height;
};

struct Chunk {
    std::uint16_t page;
    std::uint16_t x;
    std::uint16_t y;
    std::uint16_t width;
    std::uint16_t height;
};

/// Those of a layout are in order of y, then x, so that two layouts compare in one pass.
struct Quad {
    /// The chunk's index, above two bits that hold a SpriteFlip.
    std::uint32_t chunkAndFlip;
    std::uint16_t x;
    std::uint16_t y;
};
inline constexpr std::uint32_t flipBits = 2;

/// The quads of one picture, which equal frames share. They begin where those of the layout before end.
struct Layout {
    std::uint32_t quadEnd;
    std::uint16_t width;
    std::uint16_t height;
};

struct Frame {
    std::uint32_t layout;
    std::uint32_t durationMicroseconds;
    float pivotX;
    float pivotY;
};

struct Animation {
    std::uint32_t stepEnd;
    std::uint16_t repeatCount;
    std::uint16_t direction;
};

static_assert(sizeof(Header) == 36 && sizeof(Page) == 4 && sizeof(Chunk) == 10 && sizeof(Quad) == 8 &&
              sizeof(Layout) == 8 && sizeof(Frame) == 16 && sizeof(Animation) == 8);

inline constexpr double microsecondsPerSecond = 1e6;

constexpr std::uint32_t orderOf(const Quad& quad) noexcept {
    return std::uint32_t{quad.y} << 16U | quad.x;
}

} // namespace posepress::runtime::format::sprite
