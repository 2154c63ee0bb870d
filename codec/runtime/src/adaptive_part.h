#pragma once

#include "segment_place.h"

#include <posepress/format/adaptive.h>
#include <posepress/format/value_range.h>

/// Finding the way in one part of the adaptive section.
namespace posepress::runtime::format {

inline detail::PartLayout layoutOf(const PartHeader& header, std::uint32_t segmentCount) noexcept {
    detail::PartLayout at;
    at.fineStills = std::uint32_t{sizeof(PartHeader)} + 5U * header.coarseStillCount;
    at.rotationBones = at.fineStills + 9U * header.fineStillCount;
    at.axisMasks = at.rotationBones + header.rotationCount;
    at.valueTargets = at.axisMasks + 3 * ((header.rotationCount + groupRotations - 1) / groupRotations);
    at.links = at.valueTargets + 2 * (std::uint32_t{header.laneCount} - header.firstValueLane);
    at.storedMasks = at.links + std::uint32_t{sizeof(Link)} * header.linkCount;
    at.knotUnits = at.storedMasks + (header.laneCount + 7U) / 8;
    at.knotWidths = at.knotUnits + header.storedCount;
    at.segmentEnds = at.knotWidths + (header.storedCount + 1U) / 2;
    at.knots = at.segmentEnds + std::uint64_t{segmentCount} * header.segmentEndBytes();
    at.segments = at.knots + (std::uint64_t{segmentCount} + 1 - header.closesLoop()) * header.knotRowBytes;
    return at;
}

struct Part {
    const std::uint8_t* bytes;
    PartHeader header;
    detail::PartLayout at;
    std::uint32_t segmentCount;
    std::uint32_t frameBits;

    SegmentEnd segmentEnd(std::uint32_t index) const noexcept {
        const auto word = load<std::uint64_t>(bytes + at.segmentEnds + std::size_t{index} * header.segmentEndBytes());
        const std::uint32_t spareBits = 64U - 8U * header.segmentEndBytes();
        return {static_cast<std::uint32_t>(word & ((std::uint64_t{1} << frameBits) - 1)),
                static_cast<std::uint32_t>(((word << spareBits) >> spareBits) >> frameBits)};
    }
    const std::uint8_t* end() const noexcept {
        return bytes + at.segments + (header.laneCount == 0 ? 0 : segmentEnd(segmentCount - 1).dataEnd);
    }
    std::uint32_t knotWidth(std::uint32_t lane) const noexcept {
        return knotWidthOfCode[(bytes[at.knotWidths + lane / 2] >> (4 * (lane % 2))) & 15];
    }
    std::size_t valueLaneCount() const noexcept { return std::size_t{header.laneCount} - header.firstValueLane; }
};

inline Part partAt(const std::uint8_t* start, const detail::AdaptiveTracks& tracks) noexcept {
    const auto header = load<PartHeader>(start);
    return {start, header, layoutOf(header, tracks.segmentCount), tracks.segmentCount, tracks.frameBits};
}

inline constexpr std::size_t segmentHeaderBytes = tierCount * sizeof(std::uint16_t);

inline std::uint32_t tierRowBits(const std::uint8_t* segment, std::uint32_t tier) noexcept {
    return load<std::uint16_t>(segment, tier) & ((1U << rowBitsFieldBits) - 1);
}

inline std::uint32_t levelBytes(std::uint32_t level, std::uint32_t segmentFrames, std::uint32_t rowBits) noexcept {
    return (rowsOfLevel(level, segmentFrames) * rowStrideBits(level, rowBits) + 7) / 8;
}

/// The part must have lanes.
inline SegmentPlace findSegment(const Part& part, Playhead playhead) noexcept {
    SegmentPlace place = locateSegment([&part](std::uint32_t index) { return part.segmentEnd(index); },
                                       part.segmentCount, part.bytes + part.at.segments, playhead);
    const std::uint8_t* knots = part.bytes + part.at.knots;
    const std::size_t lastKnot =
        (place.index + 1) &
        (0U - static_cast<std::uint32_t>(place.index + part.header.closesLoop() != part.segmentCount));
    place.details = place.data + segmentHeaderBytes + part.header.storedCount * sizeof(LaneCodes);
    place.firstKnots = knots + std::size_t{place.index} * part.header.knotRowBytes;
    place.lastKnots = knots + lastKnot * part.header.knotRowBytes;
    return place;
}

/// A lane at the two frames around a playhead. Side by side, a link moves both at once.
struct LaneSample {
    float from, to;
};

/// All of a part's, with room to load whole vectors from the last.
using LaneSamples = LaneSample[PartHeader::maxCount + 9];

/// Of a byte.
constexpr std::uint32_t countBits(std::uint32_t mask) noexcept {
    mask -= (mask >> 1U) & 0x55U;
    mask = (mask & 0x33U) + ((mask >> 2U) & 0x33U);
    return (mask + (mask >> 4U)) & 15U;
}

/// `index` counts the lanes that are not of rotations, and `target` is that lane's ValueTarget.
inline void addToValue(const Part& part, std::size_t index, std::size_t target, float change,
                       std::uint8_t* place) noexcept {
    float value = load<float>(place) + change;
    if (target > ValueTarget::placeMask) {
        // From the first lane that snaps, all are stored.
        if ((target & ValueTarget::snapsToZero) != 0)
            value = snapToZero(value, zeroBandUnits *
                                          unitOfCode(part.bytes[part.at.knotWidths - (part.valueLaneCount() - index)]));
        if ((target & ValueTarget::uniform) != 0) {
            std::memcpy(place + sizeof value, &value, sizeof value);
            std::memcpy(place + 2 * sizeof value, &value, sizeof value);
        }
    }
    std::memcpy(place, &value, sizeof value);
}

} // namespace posepress::runtime::format
