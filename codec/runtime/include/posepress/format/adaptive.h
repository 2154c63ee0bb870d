#pragma once

#include <posepress/format/bytes.h>
#include <posepress/format/pack.h>
#include <posepress/format/quat_math.h>

#include <cmath>

/// The adaptive codec's layout and arithmetic, shared by the encoder and the decoders.
///
/// A moving track is up to three *lanes*, each one number over time. Time is cut into *segments* that meet at
/// *knots*. Inside a segment, each frame adds one *detail* to what coarser frames predict, so any time is the weighted
/// sum of two knots and one detail per level. A *link* then adds a multiple of one lane to another.
/// docs/pack-format.md has the whole layout.
namespace posepress::runtime::format {

/// A frame 2^level past a multiple of 2^(level + 1) from its segment's start belongs to that level.
inline constexpr std::uint32_t levelCount = 5;
inline constexpr std::uint32_t maxSegmentFrames = 1U << levelCount;

/// A lane has one bit width for each tier of a segment. The coarse levels have few frames, and share the last tier.
inline constexpr std::uint32_t tierCount = 4;
inline constexpr std::uint32_t coarseTier = tierCount - 1;

constexpr std::uint32_t tierOfLevel(std::uint32_t level) noexcept {
    return level < coarseTier ? level : coarseTier;
}

constexpr std::uint32_t rowsOfLevel(std::uint32_t level, std::uint32_t segmentFrames) noexcept {
    return (segmentFrames - 1 + (1U << level)) >> (level + 1);
}

/// Coarse rows are padded to whole bytes, so that all the levels of that tier unpack alike.
constexpr std::uint32_t rowStrideBits(std::uint32_t level, std::uint32_t rowBits) noexcept {
    return level >= coarseTier ? (rowBits + 7) & ~7U : rowBits;
}

/// The tracks of a run of bones, or of morph targets. A part is small enough to be decoded on the stack, and for a
/// byte to number its bones and its lanes.
struct PartHeader {
    static constexpr std::uint32_t maxCount = 255;

    /// The values of a pose that it covers.
    std::uint16_t firstValue;
    std::uint16_t valueCount;
    /// Rotations that stand still, with 8 and with 16 bits a component.
    std::uint8_t coarseStillCount;
    std::uint8_t fineStillCount;
    std::uint8_t rotationCount;
    std::uint8_t linkCount;
    /// Lanes are numbered: those of the rotations' x, of their y and of their z, then those of other values.
    std::uint8_t firstYLane;
    std::uint8_t firstZLane;
    std::uint8_t firstValueLane;
    std::uint8_t laneCount;
    std::uint16_t knotRowBytes;
    /// The lanes that have knots and details. Links alone give the others.
    std::uint8_t storedCount;
    /// The bytes of a segment's end, with `closingFlag` if the last knot is the first again, and is not stored.
    std::uint8_t ending;

    static constexpr std::uint32_t closingFlag = 0x80;
    std::uint32_t segmentEndBytes() const noexcept { return ending & (closingFlag - 1); }
    std::uint32_t closesLoop() const noexcept { return ending / closingFlag; }
};

/// Rotations go in groups, each with a byte for each axis that tells which of them have a lane for it.
inline constexpr std::uint32_t groupRotations = 8;

/// The lane of a value is described by its place in the part, with these flags above.
struct ValueTarget {
    static constexpr std::uint32_t placeMask = 0x3FFF;
    /// It stands for all three components of a scale.
    static constexpr std::uint32_t uniform = 0x4000;
    static constexpr std::uint32_t snapsToZero = 0x8000;
};

struct Link {
    static constexpr float factorUnit = 0x1p-13F;

    std::uint8_t lane;
    std::uint8_t sourceLane;
    std::int16_t factorUnits;

    float factor() const noexcept { return static_cast<float>(factorUnits) * factorUnit; }
};

static_assert(sizeof(PartHeader) == 16 && sizeof(Link) == 4);

/// A segment opens with 16 bits a tier: the bits of one row, and above them the code of the tier's shape.
inline constexpr std::uint32_t rowBitsFieldBits = 13;
inline constexpr std::uint32_t shapeCount = 8;
/// From a tent at 0 to a parabola at 1.
inline constexpr float roundnessOfShape[shapeCount] = {0, 0.25F, 0.375F, 0.5F, 0.75F, 0.875F, 1, 1};
/// A sixth makes the parabola the cubic that also passes through zero at the next coarser frame.
inline constexpr float skewOfShape[shapeCount] = {0, 0, 0.015625F, 0.03125F, 0.0625F, 0.109375F, 0.140625F, 0.171875F};

inline constexpr std::uint32_t maxFieldBits = 24;
inline constexpr std::uint8_t knotWidthOfCode[16] = {0, 1, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 15, 18, maxFieldBits};

/// Units rise in four steps an octave from 2^-44, which a shift and an addition turn into a float.
inline constexpr std::uint32_t unitCodeShift = 21;
inline constexpr std::uint32_t unitBias = (127U - 44U) << 23U;

inline float unitOfCode(std::int32_t code) noexcept {
    return floatFromBits((static_cast<std::uint32_t>(code) << unitCodeShift) + unitBias);
}

/// A lane's unit in a segment is its knots' unit code plus one of these.
inline constexpr std::int8_t unitOffsetOfCode[16] = {-28, -14, -8, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 7, 10};
inline constexpr std::uint8_t coarseWidthOfCode[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 18, maxFieldBits};
/// What each finer tier's width is below the coarse tier's. The last of each leaves no bits.
inline constexpr std::int8_t dropOfCode[coarseTier][8] = {
    {0, 2, 3, 4, 5, 6, 7, 32}, {0, 1, 2, 3, 4, 5, 6, 32}, {0, 1, 2, 32}};

/// How one lane is stored in one segment.
struct LaneCodes {
    static constexpr std::uint32_t dropShift[coarseTier] = {0, 8, 3};
    static constexpr std::uint32_t dropMask[coarseTier] = {7, 7, 3};
    static constexpr std::uint32_t coarseShift = 11;

    std::uint16_t bits;

    /// It only holds for a tier that has rows.
    std::uint32_t width(std::uint32_t tier) const noexcept {
        const int coarse = coarseWidthOfCode[(bits >> coarseShift) & 15U];
        const int width =
            tier == coarseTier ? coarse : coarse - dropOfCode[tier][(bits >> dropShift[tier]) & dropMask[tier]];
        return width < 0 ? 0 : width > int{maxFieldBits} ? maxFieldBits : static_cast<std::uint32_t>(width);
    }
    /// Its code has the bits that the widths leave.
    std::int32_t unitOffset() const noexcept { return unitOffsetOfCode[((bits >> 5U) & 7U) | ((bits >> 12U) & 8U)]; }
    static constexpr std::uint32_t unitOffsetBits(std::uint32_t code) noexcept {
        return (code & 7U) << 5U | (code & 8U) << 12U;
    }
};

/// A field of width w holds one of the odd numbers below 2^w in size, which lie evenly around zero. Width 0 holds 0.
inline std::int32_t loadOddField(const std::uint8_t* bytes, std::uint64_t firstBit, std::uint32_t width) noexcept {
    if (width == 0)
        return 0;
    const std::uint32_t sign = 1U << (width - 1);
    return 2 * (static_cast<std::int32_t>(loadBits(bytes, firstBit, width) ^ sign) - static_cast<std::int32_t>(sign)) +
           1;
}

/// How much of a level's detail reaches `frame` of a segment, given the `row` of that level whose span it lies in:
/// 1 at the row's own frame, and nothing at the frames of coarser levels.
inline float detailWeight(std::uint32_t level, std::uint32_t row, std::uint32_t frame, std::uint32_t segmentFrames,
                          std::uint32_t shape) noexcept {
    const std::uint32_t half = 1U << level;
    const std::uint32_t peak = (2 * row + 1) * half;
    if (peak >= segmentFrames)
        return 0;
    const std::uint32_t end = peak + half < segmentFrames ? peak + half : segmentFrames;
    const float rise = static_cast<float>(frame + half - peak) / static_cast<float>(half);
    const float fall = static_cast<float>(end - frame) / static_cast<float>(end - peak);
    const float tent = rise < fall ? rise : fall;
    const float parabola = rise * fall;
    // The next coarser frame lies before an odd row and after an even one, unless the segment ends first.
    const bool isOdd = (row & 1U) != 0;
    const bool leans = peak + half < segmentFrames + (isOdd ? 1 : 0);
    const float skew = !leans ? 0 : isOdd ? skewOfShape[shape] : -skewOfShape[shape];
    return (tent + (parabola - tent) * roundnessOfShape[shape]) + (parabola * (rise - fall)) * skew;
}

inline float betweenKnots(float first, float last, std::uint32_t frame, std::uint32_t segmentFrames) noexcept {
    const float share = static_cast<float>(frame) / static_cast<float>(segmentFrames);
    return first * (1 - share) + last * share;
}

/// Values this many knot units from zero, or nearer, become zero in the lanes that snap.
inline constexpr float zeroBandUnits = 2;

inline float snapToZero(float value, float band) noexcept {
    return std::fabs(value) <= band ? 0.0F : value;
}

/// The rotation, not of unit length, on the shorter arc between two that are given as modified Rodrigues parameters
/// p. Each is (p, (1 - |p|^2) / 2), of length (1 + |p|^2) / 2, so each is scaled by the other's length.
inline Quat blendRodrigues(const Vec3& from, const Vec3& to, const ArcBlend& arc) noexcept {
    const float fromHalf = 0.5F * (from.x * from.x + from.y * from.y + from.z * from.z);
    const float toHalf = 0.5F * (to.x * to.x + to.y * to.y + to.z * to.z);
    const float fromW = 0.5F - fromHalf;
    const float toW = 0.5F - toHalf;
    const float fromLength = 0.5F + fromHalf;
    const float toLength = 0.5F + toHalf;
    const float cosine = (from.x * to.x + from.y * to.y) + (from.z * to.z + fromW * toW);
    const float share = arc.share(1 - std::fabs(cosine) / (fromLength * toLength));
    const float a = toLength * (1 - share);
    const float b = std::signbit(cosine) ? -(fromLength * share) : fromLength * share;
    return {from.x * a + to.x * b, from.y * a + to.y * b, from.z * a + to.z * b, fromW * a + toW * b};
}

} // namespace posepress::runtime::format
