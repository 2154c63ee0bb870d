#pragma once

#include <posepress/cutout.h>

#include <cmath>

/// The entries of a 2D rig, shared by the runtime and the encoder. docs/cutout-format.md describes them in full.
namespace posepress::runtime::format::cutout {

inline constexpr std::uint32_t maxBones = 4096;
inline constexpr std::uint32_t maxSlots = 4096;

/// The sections that not every rig has.
enum RigFeature : std::uint16_t { HasMeshes = 1, HasSkins = 2, AllRigFeatures = 3 };

struct RigHeader {
    /// A reader refuses, as newer, a bit that it does not know.
    std::uint16_t features;
    std::uint16_t boneCount;
    std::uint16_t slotCount;
    std::uint16_t imageCount;
    std::uint16_t markerCount;
    std::uint16_t pageCount;
};

enum BoneFlag : std::uint16_t {
    IsRoot = 1,
    InheritsTranslation = 2,
    InheritsRotation = 4,
    InheritsScale = 8,
    InheritsReflection = 16,
    AllBoneFlags = 31
};

struct BoneRecord {
    std::uint16_t parent;
    std::uint16_t flags;
    float angle, skew, scaleX, scaleY, x, y;
    float tipPx;
};

struct SlotRecord {
    std::uint16_t bone;
    std::uint16_t image;
    std::uint16_t blend;
    SlotColour colour;
};

struct ImageRecord {
    std::uint16_t slot;
    std::uint16_t page;
    float x, y, width, height;
    Matrix2 toBone;
};

struct MarkerRecord {
    std::uint16_t bone;
    std::uint16_t kind;
    Matrix2 offset;
};

struct MeshesHeader {
    std::uint32_t meshCount, vertexCount, weightCount, indexCount;
};

inline constexpr std::uint16_t noMesh = 0xFFFF;

/// For a mesh, the matrix in the ImageRecord takes u and v to the page's pixels.
struct LookRecord {
    std::uint16_t mesh;
    std::uint8_t tint[4];
};

struct MeshRecord {
    std::uint16_t vertexCount;
    std::uint16_t deforms;
    std::uint32_t indexCount;
};

struct VertexRecord {
    float u, v;
};

/// A vertex is the sum, over its weights, of `share` times this point of the bone's space.
struct WeightRecord {
    float x, y, share;
};

/// Set on the bone of a vertex's last weight.
inline constexpr std::uint16_t endsVertex = 0x8000;

/// With skins, slots and animations name displays, and the worn skins say which image each display is.
struct SkinsHeader {
    std::uint16_t skinCount, displayCount;
};

struct SkinRecord {
    std::uint16_t entryCount, isWorn;
};

struct SkinEntry {
    std::uint16_t display, image;
};

/// For a bone or a slot.
inline constexpr std::uint16_t noEventTarget = 0xFFFF;

struct EventRecord {
    double seconds;
    std::uint32_t animation;
    std::uint32_t nameBytes, textBytes, audioBytes;
    std::int32_t integer;
    float number, volume, balance;
    std::uint16_t bone, slot;
    std::uint32_t kind;
};

static_assert(sizeof(MeshesHeader) == 16 && sizeof(LookRecord) == 6 && sizeof(MeshRecord) == 8 &&
              sizeof(VertexRecord) == 8 && sizeof(WeightRecord) == 12 && sizeof(SkinsHeader) == 4 &&
              sizeof(SkinRecord) == 4 && sizeof(SkinEntry) == 4 && sizeof(EventRecord) == 48);

struct AnimationHeader {
    /// Zero, or `bakedForm`. A reader refuses any other as newer.
    std::uint16_t features;
    /// Zero for ever.
    std::uint16_t playCount;
    float framesPerSecond;
    std::uint32_t poseCount;
    std::uint32_t shapeCount;
    std::uint32_t tweenCount;
};

/// The inner control points of a cubic Bézier curve from (0, 0) to (1, 1), which turns time into blend.
struct Shape {
    float x1, y1, x2, y2;
};

static_assert(sizeof(RigHeader) == 12 && sizeof(BoneRecord) == 32 && sizeof(SlotRecord) == 18 &&
              sizeof(ImageRecord) == 44 && sizeof(MarkerRecord) == 28 && sizeof(AnimationHeader) == 20 &&
              sizeof(Shape) == 16);

/// A group has a lane for each bone, root or slot, and some channels. One channel of one lane is a column.
enum Group : std::uint8_t { Angles, Scales, Positions, Colours };
inline constexpr std::uint32_t groupCount = 4;
inline constexpr std::uint32_t channelCounts[groupCount] = {3, 2, 2, 8};

/// Which of red, green, blue and alpha a colour channel is. Alpha comes first, since it is often the only one to move.
constexpr std::uint32_t componentOf(std::uint32_t channel) noexcept {
    return (channel + 3) % 4;
}

inline float colourChannel(const SlotColour& colour, std::uint32_t channel) noexcept {
    return channel < 4 ? static_cast<float>(colour.multiply[componentOf(channel)]) : colour.add[componentOf(channel)];
}

/// From the parent's joint to that of a bone that is no root.
inline float restLength(float x, float y) noexcept {
    return static_cast<float>(std::sqrt(double{x} * x + double{y} * y));
}

/// Higher curve indices are an animation's tweens, in order.
inline constexpr std::uint32_t stepCurve = 0;
inline constexpr std::uint32_t linearCurve = 1;
inline constexpr std::uint32_t firstTween = 2;
/// In place of a curve for a whole group: each lane has its own.
inline constexpr std::uint32_t curvePerLane = 2;

enum class ColumnMode : std::uint8_t { Rest, OneFloat, Steps, Floats };

inline constexpr std::uint32_t stepCodeBits = 9;
inline constexpr std::uint32_t widthBits = 5;
inline constexpr std::uint32_t maxWidth = 24;

/// Eight sizes to each power of two, from 2^-37 up.
inline double stepSize(std::uint32_t code) noexcept {
    return std::ldexp(8.0 + (code & 7U), static_cast<int>(code >> 3U) - 40);
}

/// The bits for an index below `count`.
constexpr std::uint32_t indexBits(std::uint64_t count) noexcept {
    std::uint32_t bits = 0;
    while ((std::uint64_t{1} << bits) < count)
        ++bits;
    return bits;
}

/// An entry is padded to a byte for this many lanes of key poses, which bounds what it unpacks to.
inline constexpr std::uint64_t lanesPerByte = 16;

} // namespace posepress::runtime::format::cutout
