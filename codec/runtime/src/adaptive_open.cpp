#include "adaptive_tracks.h"

namespace posepress::runtime::format {
namespace {

/// A part has whole bones or it has weights, since callers ask for those apart.
bool hasValidHeader(const PartHeader& header, const detail::ClipShape& shape, std::uint32_t segmentCount) noexcept {
    const std::uint32_t boneValues = shape.boneCount * valuesPerBone;
    const std::uint32_t end = std::uint32_t{header.firstValue} + header.valueCount;
    const bool hasValidRange =
        header.firstValue < boneValues
            ? header.firstValue % valuesPerBone == 0 && end % valuesPerBone == 0 && end <= boneValues
            : end <= boneValues + shape.morphCount &&
                  header.coarseStillCount + header.fineStillCount + header.rotationCount == 0;
    const bool hasValidSegments =
        header.laneCount == 0 ? header.segmentEndBytes() == 0 && header.knotRowBytes == 0 && header.rotationCount == 0
                              : segmentCount > 0 && header.segmentEndBytes() >= 1 && header.segmentEndBytes() <= 8;
    return hasValidRange && header.valueCount > 0 && hasValidSegments && header.storedCount <= header.laneCount &&
           header.firstYLane <= header.firstZLane && header.firstZLane <= header.firstValueLane &&
           header.firstValueLane <= header.laneCount;
}

bool hasValidBones(const Part& part, std::uint64_t start, std::uint32_t count) noexcept {
    for (std::uint32_t index = 0; index < count; ++index) {
        if (part.bytes[start + index] * valuesPerBone >= part.header.valueCount)
            return false;
    }
    return true;
}

bool hasValidRotations(const Part& part) noexcept {
    const PartHeader& header = part.header;
    std::uint32_t counts[3] = {};
    for (std::uint64_t index = 0; index < part.at.valueTargets - part.at.axisMasks; ++index)
        counts[index % 3] += countBits(part.bytes[part.at.axisMasks + index]);
    return counts[0] == header.firstYLane && counts[0] + counts[1] == header.firstZLane &&
           counts[0] + counts[1] + counts[2] == header.firstValueLane &&
           hasValidBones(part, sizeof(PartHeader), header.coarseStillCount) &&
           hasValidBones(part, part.at.fineStills, header.fineStillCount) &&
           hasValidBones(part, part.at.rotationBones, header.rotationCount);
}

bool hasValidLanes(const Part& part, bool hasBones) noexcept {
    const PartHeader& header = part.header;
    for (std::uint32_t lane = header.firstValueLane; lane < header.laneCount; ++lane) {
        const std::uint32_t target =
            load<std::uint16_t>(part.bytes + part.at.valueTargets, lane - header.firstValueLane);
        const std::uint32_t place = target & ValueTarget::placeMask;
        if (place >= header.valueCount || (hasBones && place % valuesPerBone < translationValue) ||
            ((target & ValueTarget::uniform) != 0 && !(hasBones && place % valuesPerBone == scaleValue)) ||
            ((target & ValueTarget::snapsToZero) != 0 && header.laneCount - lane > header.storedCount))
            return false;
    }
    for (std::uint32_t index = 0; index < header.linkCount; ++index) {
        const auto link = load<Link>(part.bytes + part.at.links, index);
        if (link.lane >= header.laneCount || link.sourceLane >= header.laneCount)
            return false;
    }
    std::uint32_t storedCount = 0;
    for (std::uint64_t place = part.at.storedMasks; place < part.at.knotUnits; ++place)
        storedCount += countBits(part.bytes[place]);
    std::uint32_t knotBits = 0;
    for (std::uint32_t lane = 0; lane < header.storedCount; ++lane)
        knotBits += part.knotWidth(lane);
    return storedCount == header.storedCount && bytesForBits(knotBits) == header.knotRowBytes;
}

/// A tier without rows has no bits, whatever the codes say.
std::uint32_t laneWidth(const std::uint8_t* segment, std::uint32_t frames, std::uint32_t lane,
                        std::uint32_t tier) noexcept {
    return rowsOfLevel(tier, frames) == 0 ? 0 : load<LaneCodes>(segment + segmentHeaderBytes, lane).width(tier);
}

bool openSegment(Cursor& cursor, std::uint32_t laneCount, std::uint32_t frames) noexcept {
    const std::uint8_t* segment = cursor.take(segmentHeaderBytes + laneCount * sizeof(LaneCodes));
    if (segment == nullptr)
        return false;
    for (std::uint32_t tier = 0; tier < tierCount; ++tier) {
        std::uint32_t rowBits = 0;
        for (std::uint32_t lane = 0; lane < laneCount; ++lane)
            rowBits += laneWidth(segment, frames, lane, tier);
        if (rowBits != tierRowBits(segment, tier))
            return false;
    }
    for (std::uint32_t level = 0; level < levelCount; ++level) {
        if (cursor.take(levelBytes(level, frames, tierRowBits(segment, tierOfLevel(level)))) == nullptr)
            return false;
    }
    return true;
}

bool openSegments(Cursor& cursor, const Part& part, std::uint32_t frameCount) noexcept {
    const std::uint8_t* start = cursor.next();
    std::uint32_t firstFrame = 0;
    for (std::uint32_t index = 0; index < part.segmentCount; ++index) {
        const SegmentEnd end = part.segmentEnd(index);
        if (end.frame <= firstFrame || end.frame - firstFrame > maxSegmentFrames ||
            !openSegment(cursor, part.header.storedCount, end.frame - firstFrame) ||
            static_cast<std::uint64_t>(cursor.next() - start) != end.dataEnd)
            return false;
        firstFrame = end.frame;
    }
    return firstFrame == frameCount - 1;
}

} // namespace

bool openAdaptiveTracks(Cursor& cursor, const detail::ClipShape& shape, detail::AdaptiveTracks& tracks) noexcept {
    std::uint16_t partCount = 0;
    if (!cursor.read(partCount) || (partCount > 0 && !cursor.read(tracks.segmentCount)))
        return false;
    tracks.parts = cursor.next();
    tracks.partCount = partCount;
    for (std::uint32_t lastFrame = shape.frameCount - 1; lastFrame != 0; lastFrame /= 2)
        ++tracks.frameBits;
    for (std::uint32_t index = 0; index < partCount; ++index) {
        const std::uint8_t* bytes = cursor.take(sizeof(PartHeader));
        if (bytes == nullptr || !hasValidHeader(load<PartHeader>(bytes), shape, tracks.segmentCount))
            return false;
        const Part part = partAt(bytes, tracks);
        if (index == 0)
            tracks.firstLayout = part.at;
        if (cursor.take(part.at.segments - sizeof(PartHeader)) == nullptr || !hasValidRotations(part) ||
            !hasValidLanes(part, part.header.firstValue < shape.boneCount * valuesPerBone) ||
            (part.header.laneCount > 0 && !openSegments(cursor, part, shape.frameCount)))
            return false;
    }
    return true;
}

} // namespace posepress::runtime::format
