#pragma once

#include "adaptive_part.h"

/// The adaptive codec as version 1 of the pack has it. Nothing writes it any more, and it must decode to the same bits
/// for ever. Tiers, rows, fields and units are as in format/adaptive.h. docs/pack-format-1.md has the whole layout.
namespace posepress::runtime::format::v1 {

/// A frame 2^level past a multiple of 2^(level + 1) from its segment's start belongs to that level.
inline constexpr std::uint32_t levelCount = 6;
inline constexpr std::uint32_t maxSegmentFrames = 1U << levelCount;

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

static_assert(sizeof(AdaptiveHeader) == 8 && sizeof(Group) == 6 && sizeof(SegmentEnd) == 8);

/// A segment opens with three bytes a tier: the bits of one row, and above them the tier's roundness.
inline constexpr std::uint32_t tierHeaderBytes = 3;
inline constexpr std::uint32_t rowBitsFieldBits = 20;
inline constexpr std::uint32_t roundnessFieldBits = 4;
inline constexpr float roundnessUnit = 0.125F;
inline constexpr std::uint32_t segmentHeaderBytes = tierCount * tierHeaderBytes;

/// A lane's unit in a segment is its knots' unit code plus one of these, chosen by four bits.
inline constexpr std::int8_t unitOffsetOfCode[16] = {-28, -16, -10, -7, -5, -3, -2, -1, 0, 1, 2, 3, 4, 5, 7, 10};

constexpr std::uint32_t unitRowBytes(std::uint32_t laneCount) noexcept {
    return (laneCount + 1) / 2;
}

inline std::uint32_t tierRowBits(const std::uint8_t* segment, std::uint32_t tier) noexcept {
    return loadBits(segment + tier * tierHeaderBytes, 0, rowBitsFieldBits);
}

using AdaptiveTracks = detail::AdaptiveTracksV1;

/// Checks the section at the cursor and moves past it.
bool openAdaptiveTracks(Cursor& cursor, const detail::ClipShape& shape, AdaptiveTracks& tracks) noexcept;

/// The clip must have lanes.
inline SegmentPlace findSegment(const AdaptiveTracks& tracks, Playhead playhead) noexcept {
    SegmentPlace place =
        locateSegment([&tracks](std::uint32_t index) { return load<SegmentEnd>(tracks.segmentEnds, index); },
                      tracks.segmentCount, tracks.segments, playhead);
    place.details =
        place.data + segmentHeaderBytes + tracks.laneCount * sizeof(std::uint16_t) + unitRowBytes(tracks.laneCount);
    place.firstKnots = tracks.knots + std::size_t{place.index} * tracks.knotRowBytes;
    place.lastKnots = place.firstKnots + tracks.knotRowBytes;
    return place;
}

inline bool hasTargetIn(const Group& group, const std::uint8_t* body, const ValueRange& range) noexcept {
    for (std::uint32_t track = 0; track < group.trackCount; ++track) {
        if (range.contains(load<std::uint16_t>(body, track)))
            return true;
    }
    return false;
}

} // namespace posepress::runtime::format::v1
