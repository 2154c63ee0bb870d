#pragma once

#include <posepress/format/bytes.h>
#include <posepress/format/pack.h>
#include <posepress/format/quat_math.h>

#include <cmath>

/// The adaptive codec as version 1 of the pack has it. Nothing writes it any more, and it must decode to the same bits
/// for ever. docs/pack-format-1.md has the whole layout.
namespace posepress::runtime::format::v1 {

/// A frame 2^level past a multiple of 2^(level + 1) from its segment's start belongs to that level.
inline constexpr std::uint32_t levelCount = 6;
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

inline constexpr std::uint32_t maxFieldBits = 24;
inline constexpr std::uint8_t widthOfCode[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 15, 19, maxFieldBits};

struct AdaptiveHeader {
    std::uint16_t groupCount;
    std::uint16_t laneCount;
    std::uint32_t segmentCount;
};

/// Up to eight tracks of one kind, which are decoded together.
struct Group {
    enum Kind : std::uint8_t { Rotations, Values, ValuesWithZero, UniformScales, UniformScalesWithZero, kindCount };
    static constexpr std::uint32_t maxTracks = 8;

    Kind kind;
    std::uint8_t trackCount;
    /// Tracks with more lanes come first: lanes[a] of them have a lane for axis a. Only rotations have more than one.
    std::uint8_t lanes[3];
    /// This many rotations, at the front, have 8-bit references, and the rest 16-bit ones.
    std::uint8_t coarseCount;

    bool snapsToZero() const noexcept { return kind == ValuesWithZero || kind == UniformScalesWithZero; }
    /// How many values of the pose each track writes.
    std::uint32_t valueCount() const noexcept { return kind == Rotations ? 4 : kind >= UniformScales ? 3 : 1; }
    std::uint32_t laneCount() const noexcept { return std::uint32_t{lanes[0]} + lanes[1] + lanes[2]; }
    /// Two quaternions for rotations that move, and one for those that do not.
    std::uint32_t referenceComponents() const noexcept { return kind != Rotations ? 0 : lanes[0] == 0 ? 4 : 8; }
    /// The first value of each track, then the references' high bytes, then their low bytes.
    std::uint32_t bodyBytes() const noexcept {
        return 2U * trackCount + referenceComponents() * (2U * trackCount - coarseCount);
    }
};

/// Each batch of lanes has one width for its knots, so its part of a row of knots is that many bytes.
inline constexpr std::uint32_t batchLanes = 8;

constexpr std::uint32_t batchCount(std::uint32_t laneCount) noexcept {
    return (laneCount + batchLanes - 1) / batchLanes;
}

struct SegmentEnd {
    std::uint32_t frame;
    /// From the first segment's data.
    std::uint32_t dataEnd;
};

static_assert(sizeof(AdaptiveHeader) == 8 && sizeof(Group) == 6 && sizeof(SegmentEnd) == 8);

/// A segment opens with three bytes a tier: the bits of one row, and above them the tier's roundness.
inline constexpr std::uint32_t tierHeaderBytes = 3;
inline constexpr std::uint32_t rowBitsFieldBits = 20;
inline constexpr std::uint32_t roundnessFieldBits = 4;
inline constexpr float roundnessUnit = 0.125F;
inline constexpr std::uint32_t segmentHeaderBytes = tierCount * tierHeaderBytes;

/// Units rise in four steps an octave from 2^-44, which a shift and an addition turn into a float.
inline constexpr std::uint32_t unitCodeShift = 21;
inline constexpr std::uint32_t unitBias = (127U - 44U) << 23U;

/// A lane's unit in a segment is its knots' unit code plus one of these, chosen by four bits.
inline constexpr std::int8_t unitOffsetOfCode[16] = {-28, -16, -10, -7, -5, -3, -2, -1, 0, 1, 2, 3, 4, 5, 7, 10};

constexpr std::uint32_t unitRowBytes(std::uint32_t laneCount) noexcept {
    return (laneCount + 1) / 2;
}

inline float unitOfCode(std::int32_t code) noexcept {
    return floatFromBits((static_cast<std::uint32_t>(code) << unitCodeShift) + unitBias);
}

/// A field of width w holds one of the odd numbers below 2^w in size, which lie evenly around zero. Width 0 holds 0.
inline std::int32_t loadOddField(const std::uint8_t* bytes, std::uint64_t firstBit, std::uint32_t width) noexcept {
    if (width == 0)
        return 0;
    const std::uint32_t sign = 1U << (width - 1);
    return 2 * (static_cast<std::int32_t>(loadBits(bytes, firstBit, width) ^ sign) - static_cast<std::int32_t>(sign)) +
           1;
}

/// How much of a level's detail reaches `frame` of a segment, given the `row` of that level whose span it lies in:
/// a peak of 1 at the row's own frame, rounded towards a parabola, and nothing at the frames of coarser levels.
inline float detailWeight(std::uint32_t level, std::uint32_t row, std::uint32_t frame, std::uint32_t segmentFrames,
                          float roundness) noexcept {
    const std::uint32_t half = 1U << level;
    const std::uint32_t peak = (2 * row + 1) * half;
    if (peak >= segmentFrames)
        return 0;
    const std::uint32_t end = peak + half < segmentFrames ? peak + half : segmentFrames;
    const float perHalf = 1 / static_cast<float>(half);
    const float rise = static_cast<float>(frame + half - peak) * perHalf;
    const float fall = static_cast<float>(end - frame) / static_cast<float>(end - peak);
    const float tent = rise < fall ? rise : fall;
    // A span that the segment's end cuts short would overshoot as a full parabola.
    return tent + (rise * fall - tent) * (roundness * (static_cast<float>(end - peak) * perHalf));
}

inline float betweenKnots(float first, float last, std::uint32_t frame, std::uint32_t segmentFrames) noexcept {
    const float share = static_cast<float>(frame) / static_cast<float>(segmentFrames);
    return first * (1 - share) + last * share;
}

/// Values this many knot units from zero, or nearer, become zero in the groups that snap.
inline constexpr float zeroBandUnits = 2;

inline float snapToZero(float value, float band) noexcept {
    return std::fabs(value) <= band ? 0.0F : value;
}

/// The rotation, not of unit length, `blend` of the shorter way between two that are given as modified Rodrigues
/// parameters p. Each is (p, (1 - |p|^2) / 2), of length (1 + |p|^2) / 2, so each is scaled by the other's length.
inline Quat blendRodrigues(const Vec3& from, const Vec3& to, float blend) noexcept {
    const float fromHalf = 0.5F * (from.x * from.x + from.y * from.y + from.z * from.z);
    const float toHalf = 0.5F * (to.x * to.x + to.y * to.y + to.z * to.z);
    const float fromW = 0.5F - fromHalf;
    const float toW = 0.5F - toHalf;
    const float cosine = (from.x * to.x + from.y * to.y) + (from.z * to.z + fromW * toW);
    const float a = (0.5F + toHalf) * (1 - blend);
    const float b = std::copysign((0.5F + fromHalf) * blend, cosine);
    return {from.x * a + to.x * b, from.y * a + to.y * b, from.z * a + to.z * b, fromW * a + toW * b};
}

} // namespace posepress::runtime::format::v1
