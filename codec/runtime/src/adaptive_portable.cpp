#include "adaptive_part.h"
#include "adaptive_tracks.h"

namespace posepress::runtime::format {
namespace {

/// The row of one level that a playhead needs. A level with no row there has its weights at zero.
struct LevelRow {
    std::uint32_t firstBit = 0;
    float fromWeight = 0;
    float toWeight = 0;
};

void findRows(const SegmentPlace& place, LevelRow (&rows)[levelCount]) noexcept {
    std::uint32_t levelStart = 0;
    for (std::uint32_t level = levelCount; level-- > 0;) {
        const std::uint32_t rowBits = tierRowBits(place.data, tierOfLevel(level));
        const std::uint32_t shape =
            std::uint32_t{load<std::uint16_t>(place.data, tierOfLevel(level))} >> rowBitsFieldBits;
        if (const std::uint32_t row = place.interval >> (level + 1); row < rowsOfLevel(level, place.frames))
            rows[level] = {8 * levelStart + row * rowStrideBits(level, rowBits),
                           detailWeight(level, row, place.from, place.frames, shape),
                           detailWeight(level, row, place.to, place.frames, shape)};
        levelStart += levelBytes(level, place.frames, rowBits);
    }
}

void readLanes(const Part& part, const SegmentPlace& place, LaneSamples& lanes) noexcept {
    LevelRow rows[levelCount];
    findRows(place, rows);
    std::uint32_t knotBit = 0;
    for (std::uint32_t lane = 0; lane < part.header.storedCount; ++lane) {
        float fromDetail = 0;
        float toDetail = 0;
        for (std::uint32_t level = levelCount; level-- > 0;) {
            const std::uint32_t width = laneWidth(place.data, place.frames, lane, tierOfLevel(level));
            const auto detail = static_cast<float>(loadOddField(place.details, rows[level].firstBit, width));
            fromDetail += detail * rows[level].fromWeight;
            toDetail += detail * rows[level].toWeight;
            rows[level].firstBit += width;
        }
        const std::uint32_t knotWidth = part.knotWidth(lane);
        const auto first = static_cast<float>(loadOddField(place.firstKnots, knotBit, knotWidth));
        const auto last = static_cast<float>(loadOddField(place.lastKnots, knotBit, knotWidth));
        knotBit += knotWidth;

        const std::int32_t unitCode = part.bytes[part.at.knotUnits + lane];
        const float knotUnit = unitOfCode(unitCode);
        const float detailUnit =
            unitOfCode(unitCode + load<LaneCodes>(place.data + segmentHeaderBytes, lane).unitOffset());
        lanes[lane].from = betweenKnots(first, last, place.from, place.frames) * knotUnit + fromDetail * detailUnit;
        lanes[lane].to = betweenKnots(first, last, place.to, place.frames) * knotUnit + toDetail * detailUnit;
    }
}

/// Moves the stored lanes to their numbers, with zeros between.
void spreadLanes(const Part& part, LaneSamples& lanes) noexcept {
    std::uint32_t stored = part.header.storedCount;
    for (std::uint32_t lane = part.header.laneCount; lane-- > stored;) {
        const bool isStored = stored > 0 && loadBits(part.bytes + part.at.storedMasks, lane, 1) != 0;
        stored -= isStored ? 1 : 0;
        lanes[lane] = isStored ? lanes[stored] : LaneSample{0, 0};
    }
}

void applyLinks(const Part& part, LaneSamples& lanes) noexcept {
    for (std::uint32_t index = 0; index < part.header.linkCount; ++index) {
        const auto link = load<Link>(part.bytes + part.at.links, index);
        const LaneSample source = lanes[link.sourceLane];
        lanes[link.lane].from += source.from * link.factor();
        lanes[link.lane].to += source.to * link.factor();
    }
}

/// A list of bones, then each component for all of them.
template <typename Component>
void writeStills(const Part& part, const std::uint8_t* bones, std::uint32_t count, const ValueRange& range) noexcept {
    for (std::uint32_t index = 0; index < count; ++index) {
        const std::uint32_t place = part.header.firstValue + bones[index] * valuesPerBone;
        if (!range.contains(place))
            continue;
        const auto component = [&](std::uint32_t which) {
            return static_cast<float>(load<Component>(bones + count, which * count + index));
        };
        const Quat rotation = normalized(Quat{component(0), component(1), component(2), component(3)});
        std::memcpy(range.address(place), &rotation, sizeof rotation);
    }
}

} // namespace

void writeStillsPortable(const Part& part, const ValueRange& range) noexcept {
    writeStills<std::int8_t>(part, part.bytes + PartLayout::coarseStills, part.header.coarseStillCount, range);
    writeStills<std::int16_t>(part, part.bytes + part.at.fineStills, part.header.fineStillCount, range);
}

void writeRotationsPortable(const Part& part, const LaneSamples& lanes, float blend, const ValueRange& range) noexcept {
    const ArcBlend arc(blend);
    const std::uint8_t* masks = part.bytes + part.at.axisMasks;
    std::uint32_t firstLanes[3] = {0, part.header.firstYLane, part.header.firstZLane};
    for (std::uint32_t index = 0; index < part.header.rotationCount; ++index) {
        const std::uint32_t place = part.header.firstValue + part.bytes[part.at.rotationBones + index] * valuesPerBone;
        if (!range.contains(place))
            continue;
        for (; masks != part.bytes + part.at.axisMasks + 3 * std::size_t{index / groupRotations}; masks += 3) {
            for (int axis = 0; axis < 3; ++axis)
                firstLanes[axis] += countBits(masks[axis]);
        }
        const auto about = [&, bit = 1U << (index % groupRotations)](int axis) {
            return (masks[axis] & bit) != 0 ? lanes[firstLanes[axis] + countBits(masks[axis] & (bit - 1))]
                                            : LaneSample{0, 0};
        };
        const LaneSample x = about(0);
        const LaneSample y = about(1);
        const LaneSample z = about(2);
        const Quat turn = blendRodrigues({x.from, y.from, z.from}, {x.to, y.to, z.to}, arc);
        const Quat rotation = normalized(product(load<Quat>(range.address(place)), turn));
        std::memcpy(range.address(place), &rotation, sizeof rotation);
    }
}

void sampleAdaptivePortable(const detail::AdaptiveTracks& tracks, Playhead playhead, const ValueRange& range) noexcept {
    forEachPart(tracks, range, [&](const Part& part) {
        writeStillsPortable(part, range);
        if (part.header.laneCount == 0)
            return;
        LaneSamples lanes;
        readLanes(part, findSegment(part, playhead), lanes);
        spreadLanes(part, lanes);
        applyLinks(part, lanes);
        writeValues(part, lanes, playhead.blend, range);
        writeRotationsPortable(part, lanes, playhead.blend, range);
    });
}

} // namespace posepress::runtime::format
