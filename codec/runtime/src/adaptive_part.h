#pragma once

#include <posepress/clip.h>
#include <posepress/format/adaptive.h>
#include <posepress/format/value_range.h>

/// Finding the way in one part of the adaptive section, and the steps that all decoders share.
namespace posepress::runtime::format {

/// Where the lists of a part begin, in bytes from its header.
struct PartLayout {
    PartLayout(const PartHeader& header, std::uint32_t segmentCount) noexcept
        : fineStills(coarseStills + 5 * std::size_t{header.coarseStillCount}),
          rotationBones(fineStills + 9 * std::size_t{header.fineStillCount}),
          axisMasks(rotationBones + header.rotationCount),
          valueTargets(axisMasks + 3 * ((std::size_t{header.rotationCount} + groupRotations - 1) / groupRotations)),
          links(valueTargets + 2 * (std::size_t{header.laneCount} - header.firstValueLane)),
          storedMasks(links + sizeof(Link) * header.linkCount), knotUnits(storedMasks + bytesForBits(header.laneCount)),
          knotWidths(knotUnits + header.storedCount),
          segmentEnds(knotWidths + (std::size_t{header.storedCount} + 1) / 2),
          knots(segmentEnds + std::uint64_t{segmentCount} * header.segmentEndBytes()),
          segments(knots + (std::uint64_t{segmentCount} + 1 - header.closesLoop()) * header.knotRowBytes) {}

    static constexpr std::uint64_t coarseStills = sizeof(PartHeader);
    std::uint64_t fineStills, rotationBones, axisMasks, valueTargets, links, storedMasks, knotUnits, knotWidths,
        segmentEnds, knots, segments;
};

struct SegmentEnd {
    std::uint32_t frame;
    /// From the first segment's data.
    std::uint64_t dataEnd;
};

struct Part {
    Part(const std::uint8_t* start, const detail::AdaptiveTracks& section) noexcept
        : bytes(start), header(load<PartHeader>(start)), at(header, section.segmentCount), tracks(section) {}

    SegmentEnd segmentEnd(std::uint32_t index) const noexcept {
        const auto word = load<std::uint64_t>(bytes + at.segmentEnds + std::size_t{index} * header.segmentEndBytes());
        const std::uint32_t spareBits = 64U - 8U * header.segmentEndBytes();
        return {static_cast<std::uint32_t>(word & ((std::uint64_t{1} << tracks.frameBits) - 1)),
                ((word << spareBits) >> spareBits) >> tracks.frameBits};
    }
    const std::uint8_t* end() const noexcept {
        return bytes + at.segments + (header.laneCount == 0 ? 0 : segmentEnd(tracks.segmentCount - 1).dataEnd);
    }
    std::uint32_t knotWidth(std::uint32_t lane) const noexcept {
        return knotWidthOfCode[(bytes[at.knotWidths + lane / 2] >> (4 * (lane % 2))) & 15];
    }
    bool overlaps(const ValueRange& range) const noexcept {
        return header.firstValue < range.first + range.count &&
               range.first < std::uint32_t{header.firstValue} + header.valueCount;
    }

    const std::uint8_t* bytes;
    PartHeader header;
    PartLayout at;
    const detail::AdaptiveTracks& tracks;
};

/// Calls `visit` with each part that has values in the range.
template <typename Visit>
void forEachPart(const detail::AdaptiveTracks& tracks, const ValueRange& range, const Visit& visit) noexcept {
    const std::uint8_t* next = tracks.parts;
    for (std::uint32_t left = tracks.partCount; left-- > 0;) {
        const Part part(next, tracks);
        if (part.overlaps(range))
            visit(part);
        if (left > 0)
            next = part.end();
    }
}

inline constexpr std::size_t segmentHeaderBytes = tierCount * sizeof(std::uint16_t);

inline std::uint32_t tierRowBits(const std::uint8_t* segment, std::uint32_t tier) noexcept {
    return load<std::uint16_t>(segment, tier) & ((1U << rowBitsFieldBits) - 1);
}

inline std::uint32_t levelBytes(std::uint32_t level, std::uint32_t segmentFrames, std::uint32_t rowBits) noexcept {
    return (rowsOfLevel(level, segmentFrames) * rowStrideBits(level, rowBits) + 7) / 8;
}

/// A tier without rows has no bits, whatever the codes say.
inline std::uint32_t laneWidth(const std::uint8_t* segment, std::uint32_t frames, std::uint32_t lane,
                               std::uint32_t tier) noexcept {
    return rowsOfLevel(tier, frames) == 0 ? 0 : load<LaneCodes>(segment + segmentHeaderBytes, lane).width(tier);
}

/// The segment that a playhead lies in, and the two frames of it that are to be blended.
struct SegmentPlace {
    const std::uint8_t* data;
    const std::uint8_t* details;
    const std::uint8_t* firstKnots;
    const std::uint8_t* lastKnots;
    std::uint32_t frames;
    std::uint32_t from;
    /// The same as `from` when there is no blend, so that a stored frame never depends on its neighbour.
    std::uint32_t to;
    /// The interval of the segment that holds both, which picks the row of each level.
    std::uint32_t interval;
};

/// The part must have lanes.
inline SegmentPlace findSegment(const Part& part, Playhead playhead) noexcept {
    // The halving depends on the count alone, so a random time costs no mispredicted branch.
    std::uint32_t index = 0;
    for (std::uint32_t count = part.tracks.segmentCount; count > 1; count -= count / 2) {
        const std::uint32_t middle = index + count / 2;
        index = part.segmentEnd(middle - 1).frame <= playhead.frame ? middle : index;
    }
    const std::uint32_t keep = 0U - static_cast<std::uint32_t>(index != 0);
    const SegmentEnd before = part.segmentEnd(index - (keep & 1U));
    const std::uint32_t firstFrame = before.frame & keep;
    const std::uint32_t frames = part.segmentEnd(index).frame - firstFrame;
    const std::uint32_t from = playhead.frame - firstFrame;
    const std::uint8_t* data = part.bytes + part.at.segments + (before.dataEnd & keep);
    const std::uint8_t* knots = part.bytes + part.at.knots;
    const std::size_t lastKnot =
        (index + 1) & (0U - static_cast<std::uint32_t>(index + part.header.closesLoop() != part.tracks.segmentCount));
    return {data,
            data + segmentHeaderBytes + part.header.storedCount * sizeof(LaneCodes),
            knots + std::size_t{index} * part.header.knotRowBytes,
            knots + lastKnot * part.header.knotRowBytes,
            frames,
            from,
            playhead.blend > 0 ? from + 1 : from,
            from < frames ? from : frames - 1};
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

inline void writeValues(const Part& part, const LaneSamples& lanes, float blend, ValueRange range) noexcept {
    const std::uint8_t* targets = part.bytes + part.at.valueTargets;
    const std::uint32_t firstValue = part.header.firstValue;
    for (std::uint32_t lane = part.header.firstValueLane, end = part.header.laneCount; lane < end;
         ++lane, targets += 2) {
        const std::uint32_t target = load<std::uint16_t>(targets);
        const std::uint32_t place = firstValue + (target & ValueTarget::placeMask);
        if (!range.contains(place))
            continue;
        float value = range.get(place) + (lanes[lane].from + (lanes[lane].to - lanes[lane].from) * blend);
        if (target > ValueTarget::placeMask) {
            // From the first lane that snaps, all are stored.
            if ((target & ValueTarget::snapsToZero) != 0)
                value = snapToZero(value, zeroBandUnits * unitOfCode(part.bytes[part.at.knotWidths - (end - lane)]));
            if ((target & ValueTarget::uniform) != 0) {
                range.set(place + 1, value);
                range.set(place + 2, value);
            }
        }
        range.set(place, value);
    }
}

/// Both pass over the bones that are not in the range.
void writeStillsPortable(const Part& part, const ValueRange& range) noexcept;
void writeRotationsPortable(const Part& part, const LaneSamples& lanes, float blend, const ValueRange& range) noexcept;

} // namespace posepress::runtime::format
