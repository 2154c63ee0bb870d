#pragma once

#include "pack.h"

#include <cstdint>
#include <string_view>

namespace posepress::runtime {

/// How the pages hold colour. The values are stored in packs.
enum class SpriteAlpha : std::uint8_t {
    /// Colour is not multiplied by alpha, and is black where alpha is zero.
    Straight = 0,
    /// As Straight, but transparent pixels beside visible ones have their colour, so filtering leaves no dark rim.
    Bled = 1,
    Premultiplied = 2
};

/// The order in which an animation goes through its frames. The values are stored in packs.
enum class SpriteDirection : std::uint8_t { Forward = 0, Reverse = 1, PingPong = 2, PingPongReverse = 3 };

/// Mirrors a frame about its pivot.
enum class SpriteFlip : std::uint8_t { None = 0, X = 1, Y = 2, XY = 3 };

/// One texture of the atlas. The game loads the image itself.
struct SpritePage {
    /// Of a file beside the pack: a PNG, or a KTX2 texture if it ends in ".ktx2". It does not end in a zero byte.
    std::string_view fileName;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
};

/// A rectangle of a page in pixels, without its gutter. Chunks may overlap.
struct SpriteChunk {
    std::uint32_t page = 0;
    std::uint32_t x = 0;
    std::uint32_t y = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
};

struct SpriteFrame {
    std::string_view name;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    /// In pixels from the frame's top left corner.
    float pivotX = 0;
    float pivotY = 0;
    double durationSeconds = 0;
    /// Zero for a blank frame.
    std::uint32_t quadCount = 0;
};

struct SpriteAnimation {
    std::string_view name;
    /// The frames shown in one pass. The direction is already applied to them.
    std::uint32_t stepCount = 0;
    double durationSeconds = 0;
    SpriteDirection direction = SpriteDirection::Forward;
    /// How often the artist's file says to play it; zero for no limit. Acting on it is left to the game.
    std::uint32_t repeatCount = 0;
};

/// A textured rectangle to draw. The quads of a frame do not overlap.
struct SpriteQuad {
    /// In pixels from the frame's pivot, with y down. Left is below right, and top below bottom, also when flipped.
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;
    /// At those four edges, from 0 to 1 across the page and from its top row. Mirroring swaps them.
    float uLeft = 0;
    float vTop = 0;
    float uRight = 0;
    float vBottom = 0;
    std::uint32_t page = 0;
    std::uint32_t chunk = 0;
};

/// What a sprite shows. The default is nothing, as before its first frame.
struct SpritePose {
    static constexpr std::uint32_t noFrame = 0xFFFFFFFF;

    std::uint32_t frame = noFrame;
    SpriteFlip flip = SpriteFlip::None;
};

struct SpriteChanges {
    std::uint32_t eraseCount = 0;
    std::uint32_t drawCount = 0;
};

/// The sprites of a pack. A view: the pack's bytes must outlive it.
///
/// Nothing here keeps state or allocates, so any number of threads may use one object. An index out of range gives an
/// empty value: a frame without quads, an animation without steps.
class Sprites {
public:
    /// Checks the sprites, in time proportional to their size. On failure this object is left empty.
    [[nodiscard]] Status open(const Pack& pack) noexcept;

    [[nodiscard]] SpriteAlpha alpha() const noexcept { return alpha_; }
    /// Of true neighbours around each chunk. Bilinear filtering needs one.
    [[nodiscard]] std::uint32_t gutterPixels() const noexcept { return gutterPixels_; }

    [[nodiscard]] std::uint32_t pageCount() const noexcept { return pages_.count; }
    [[nodiscard]] SpritePage page(std::uint32_t index) const noexcept;
    [[nodiscard]] std::uint32_t chunkCount() const noexcept { return chunks_.count; }
    [[nodiscard]] SpriteChunk chunk(std::uint32_t index) const noexcept;

    [[nodiscard]] std::uint32_t frameCount() const noexcept { return frames_.count; }
    [[nodiscard]] SpriteFrame frame(std::uint32_t index) const noexcept;
    /// The first frame of that name, or notFound. It compares every name, so keep the index.
    [[nodiscard]] std::int32_t findFrame(std::string_view name) const noexcept;

    [[nodiscard]] std::uint32_t animationCount() const noexcept { return animations_.count; }
    [[nodiscard]] SpriteAnimation animation(std::uint32_t index) const noexcept;
    /// The animation's index, or notFound. It compares every name, so keep the index.
    [[nodiscard]] std::int32_t findAnimation(std::string_view name) const noexcept;
    /// These give a frame's index, or SpritePose::noFrame if there is no such animation or step.
    [[nodiscard]] std::uint32_t frameOfStep(std::uint32_t animation, std::uint32_t step) const noexcept;
    [[nodiscard]] std::uint32_t frameAt(std::uint32_t animation, double seconds,
                                        Playback playback = Playback::Loop) const noexcept;
    /// The step that is shown at a time, to the nearest microsecond. Clamping holds the first and the last.
    [[nodiscard]] std::uint32_t stepAt(std::uint32_t animation, double seconds,
                                       Playback playback = Playback::Loop) const noexcept;

    /// The most quads that a frame has: room enough for any list below.
    [[nodiscard]] std::uint32_t maxQuadCount() const noexcept { return maxQuadCount_; }
    [[nodiscard]] SpriteQuad quad(SpritePose pose, std::uint32_t index) const noexcept;
    /// Gives the number of quads in the pose, and writes as many of them as `capacity` allows.
    std::uint32_t quads(SpritePose pose, SpriteQuad* out, std::uint32_t capacity) const noexcept;
    /// Turns one pose into another, for a game that keeps what it has drawn: clear the rectangles in `erase`, then draw
    /// those in `draw`. Quads that the poses share are in neither list, and no listed quad overlaps them. Gives the
    /// full counts, and writes up to `capacity` quads to each list.
    SpriteChanges changes(SpritePose shown, SpritePose next, SpriteQuad* erase, SpriteQuad* draw,
                          std::uint32_t capacity) const noexcept;

private:
    struct Table {
        const std::uint8_t* bytes = nullptr;
        std::uint32_t count = 0;
    };
    struct Range {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };
    struct Placed;

    [[nodiscard]] Status readTables(const std::uint8_t* bytes, std::uint32_t size) noexcept;
    [[nodiscard]] bool checkAtlas() const noexcept;
    [[nodiscard]] bool checkLayouts() noexcept;
    [[nodiscard]] bool checkFrames() const noexcept;
    [[nodiscard]] bool checkAnimations() const noexcept;

    [[nodiscard]] std::string_view name(std::uint32_t index) const noexcept;
    [[nodiscard]] Range stepsOf(std::uint32_t animation) const noexcept;
    [[nodiscard]] Placed place(SpritePose pose) const noexcept;
    [[nodiscard]] SpriteQuad placedQuad(const Placed& placed, std::uint32_t index) const noexcept;

    Table pages_;
    Table chunks_;
    Table quads_;
    Table layouts_;
    Table frames_;
    Table animations_;
    Table stepFrames_;
    Table stepEnds_;
    Table nameEnds_;
    Table names_;
    std::uint32_t maxQuadCount_ = 0;
    std::uint32_t gutterPixels_ = 0;
    SpriteAlpha alpha_ = SpriteAlpha::Straight;
};

} // namespace posepress::runtime
