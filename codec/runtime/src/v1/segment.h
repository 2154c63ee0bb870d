#pragma once

#include "layout.h"
#include <posepress/clip.h>

namespace posepress::runtime::format::v1 {

inline std::uint32_t tierRowBits(const std::uint8_t* segment, std::uint32_t tier) noexcept {
    return loadBits(segment + tier * tierHeaderBytes, 0, rowBitsFieldBits);
}

inline float tierRoundness(const std::uint8_t* segment, std::uint32_t tier) noexcept {
    const std::uint32_t code = loadBits(segment + tier * tierHeaderBytes, rowBitsFieldBits, roundnessFieldBits);
    return static_cast<float>(code) * roundnessUnit;
}

inline std::uint32_t levelBytes(std::uint32_t level, std::uint32_t segmentFrames, std::uint32_t rowBits) noexcept {
    return (rowsOfLevel(level, segmentFrames) * rowStrideBits(level, rowBits) + 7) / 8;
}

/// The segment that a playhead lies in, and the two frames of it that are to be blended.
struct SegmentPlace {
    const std::uint8_t* data;
    /// The row of the segment's first knot. That of its last follows.
    const std::uint8_t* knots;
    std::uint32_t frames;
    std::uint32_t from;
    /// The same as `from` when there is no blend, so that a stored frame never depends on its neighbour.
    std::uint32_t to;
    /// The interval of the segment that holds both, which picks the row of each level.
    std::uint32_t interval;
    float blend;

    const std::uint8_t* widthCodes() const noexcept { return data + segmentHeaderBytes; }
    const std::uint8_t* unitOffsets(const detail::AdaptiveTracksV1& tracks) const noexcept {
        return widthCodes() + tracks.laneCount * sizeof(std::uint16_t);
    }
    const std::uint8_t* details(const detail::AdaptiveTracksV1& tracks) const noexcept {
        return unitOffsets(tracks) + unitRowBytes(tracks.laneCount);
    }
};

/// The playhead must lie inside the clip, with no blend at the last frame. A clip without lanes has no segment.
inline SegmentPlace findSegment(const detail::AdaptiveTracksV1& tracks, Playhead playhead) noexcept {
    if (tracks.segmentCount == 0)
        return {};
    // The halving depends on the count alone, so a random time costs no mispredicted branch.
    std::uint32_t index = 0;
    for (std::uint32_t count = tracks.segmentCount; count > 1; count -= count / 2) {
        const std::uint32_t middle = index + count / 2;
        index = load<SegmentEnd>(tracks.segmentEnds, middle - 1).frame <= playhead.frame ? middle : index;
    }
    const std::uint32_t keep = index == 0 ? 0U : ~0U;
    const auto before = load<SegmentEnd>(tracks.segmentEnds, index - (keep & 1U));
    const std::uint32_t firstFrame = before.frame & keep;
    const std::uint32_t frames = load<SegmentEnd>(tracks.segmentEnds, index).frame - firstFrame;
    const std::uint32_t from = playhead.frame - firstFrame;
    return {tracks.segments + (before.dataEnd & keep),
            tracks.knots + std::size_t{index} * tracks.knotRowBytes,
            frames,
            from,
            playhead.blend > 0 ? from + 1 : from,
            from < frames ? from : frames - 1,
            playhead.blend};
}

/// For each level, the bit at which the row for a place begins, from the segment's details. A level with no row
/// there gives its start, where reading is safe and the weight is zero.
inline void findRows(const SegmentPlace& place, std::uint32_t (&firstBits)[levelCount]) noexcept {
    std::uint32_t levelStart = 0;
    for (std::uint32_t level = levelCount; level-- > 0;) {
        const std::uint32_t rowBits = tierRowBits(place.data, tierOfLevel(level));
        const std::uint32_t row = place.interval >> (level + 1);
        const bool hasRow = row < rowsOfLevel(level, place.frames);
        firstBits[level] = hasRow ? 8 * levelStart + row * rowStrideBits(level, rowBits) : 0;
        levelStart += levelBytes(level, place.frames, rowBits);
    }
}

} // namespace posepress::runtime::format::v1
