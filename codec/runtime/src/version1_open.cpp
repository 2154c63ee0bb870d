#include "version1.h"

namespace posepress::runtime::format::v1 {
namespace {

using detail::ClipShape;

bool hasValidCounts(const Group& group) noexcept {
    if (group.kind >= Group::kindCount || group.trackCount == 0 || group.trackCount > Group::maxTracks ||
        group.coarseCount > group.trackCount)
        return false;
    if (group.kind != Group::Rotations)
        return group.lanes[0] == group.trackCount && group.laneCount() == group.trackCount;
    return (group.lanes[0] == 0 || group.lanes[0] == group.trackCount) && group.lanes[1] <= group.lanes[0] &&
           group.lanes[2] <= group.lanes[1];
}

/// A track must lie within one bone or be one weight, since callers ask for whole bones and for weights apart.
bool isValidTarget(const Group& group, std::uint32_t value, const ClipShape& shape) noexcept {
    const std::uint32_t boneValues = shape.boneCount * valuesPerBone;
    if (value >= boneValues)
        return group.valueCount() == 1 && value < boneValues + shape.morphCount;
    if (group.kind == Group::Rotations)
        return value % valuesPerBone == 0;
    return group.valueCount() == 1 ? value % valuesPerBone >= translationValue : value % valuesPerBone == scaleValue;
}

bool openGroups(Cursor& cursor, const ClipShape& shape, const AdaptiveTracks& tracks) noexcept {
    std::uint32_t laneCount = 0;
    for (std::uint32_t index = 0; index < tracks.groupCount; ++index) {
        Group group{};
        if (!cursor.read(group) || !hasValidCounts(group))
            return false;
        const std::uint8_t* targets = cursor.take(group.bodyBytes());
        if (targets == nullptr)
            return false;
        for (std::uint32_t track = 0; track < group.trackCount; ++track) {
            if (!isValidTarget(group, load<std::uint16_t>(targets, track), shape))
                return false;
        }
        laneCount += group.laneCount();
    }
    return laneCount == tracks.laneCount;
}

bool openLanes(Cursor& cursor, AdaptiveTracks& tracks) noexcept {
    tracks.knotUnitCodes = cursor.take(tracks.laneCount);
    tracks.knotWidths = cursor.take(batchCount(tracks.laneCount));
    if (tracks.knotUnitCodes == nullptr || tracks.knotWidths == nullptr)
        return false;
    std::uint32_t knotBits = 0;
    for (std::uint32_t lane = 0; lane < tracks.laneCount; ++lane) {
        const std::uint32_t width = tracks.knotWidths[lane / batchLanes];
        if (width == 0 || width > maxFieldBits)
            return false;
        knotBits += width;
    }
    tracks.knotRowBytes = static_cast<std::uint32_t>(bytesForBits(knotBits));
    return true;
}

bool openSegment(Cursor& cursor, const AdaptiveTracks& tracks, std::uint32_t frames) noexcept {
    const std::uint8_t* segment =
        cursor.take(segmentHeaderBytes + tracks.laneCount * sizeof(std::uint16_t) + unitRowBytes(tracks.laneCount));
    if (segment == nullptr)
        return false;
    for (std::uint32_t tier = 0; tier < tierCount; ++tier) {
        std::uint32_t rowBits = 0;
        for (std::uint32_t lane = 0; lane < tracks.laneCount; ++lane)
            rowBits += widthOfCode[(load<std::uint16_t>(segment + segmentHeaderBytes, lane) >> (4 * tier)) & 15];
        // Decoders read a level that has no row at the details' start, so a tier without rows must be empty.
        if (rowBits != tierRowBits(segment, tier) || (rowBits > 0 && rowsOfLevel(tier, frames) == 0))
            return false;
    }
    for (std::uint32_t level = 0; level < levelCount; ++level) {
        if (cursor.take(levelBytes(level, frames, tierRowBits(segment, tierOfLevel(level)))) == nullptr)
            return false;
    }
    return true;
}

bool openSegments(Cursor& cursor, const ClipShape& shape, AdaptiveTracks& tracks) noexcept {
    tracks.segmentEnds = cursor.take(std::uint64_t{tracks.segmentCount} * sizeof(SegmentEnd));
    tracks.knots = cursor.take((std::uint64_t{tracks.segmentCount} + 1) * tracks.knotRowBytes);
    tracks.segments = cursor.next();
    if (tracks.segmentEnds == nullptr || tracks.knots == nullptr)
        return false;
    std::uint32_t firstFrame = 0;
    for (std::uint32_t index = 0; index < tracks.segmentCount; ++index) {
        const auto end = load<SegmentEnd>(tracks.segmentEnds, index);
        if (end.frame <= firstFrame || end.frame - firstFrame > maxSegmentFrames ||
            !openSegment(cursor, tracks, end.frame - firstFrame) ||
            static_cast<std::size_t>(cursor.next() - tracks.segments) != end.dataEnd)
            return false;
        firstFrame = end.frame;
    }
    return firstFrame == shape.frameCount - 1;
}

} // namespace

bool openAdaptiveTracks(Cursor& cursor, const detail::ClipShape& shape, AdaptiveTracks& tracks) noexcept {
    AdaptiveHeader header{};
    if (!cursor.read(header) || (header.laneCount == 0) != (header.segmentCount == 0))
        return false;
    tracks.groupCount = header.groupCount;
    tracks.laneCount = header.laneCount;
    tracks.segmentCount = header.segmentCount;
    tracks.groups = cursor.next();
    return openGroups(cursor, shape, tracks) && openLanes(cursor, tracks) &&
           (tracks.segmentCount == 0 || openSegments(cursor, shape, tracks));
}

} // namespace posepress::runtime::format::v1
