#include "codec/skeletal/adaptive/section_writer.h"

#include "codec/skeletal/adaptive/rounding.h"
#include "codec/skeletal/fixed_track_writer.h"

#include <posepress/format/fixed.h>

#include <algorithm>

namespace posepress::adaptive {
namespace {

using namespace runtime::format;

/// One lane of one of the plan's tracks.
struct LaneIndex {
    std::size_t track;
    std::size_t lane;
};

/// A track of a group: a whole rotation, or one lane of anything else.
struct Member {
    Group::Kind kind;
    std::size_t laneCount;
    ReferencePrecision precision;
    std::uint16_t firstValue;
    LaneIndex firstLane;

    auto order() const { return std::tuple(kind, maxLanes - laneCount, precision, firstValue); }
    bool canJoin(const Member& other) const { return kind == other.kind && (laneCount == 0) == (other.laneCount == 0); }
};

std::vector<Member> sortedMembers(std::size_t boneCount, std::span<const LaneTrack> tracks) {
    std::vector<Member> members;
    for (std::size_t index = 0; index < tracks.size(); ++index) {
        const LaneTrack& track = tracks[index];
        const std::size_t firstValue =
            placeOfTrack(trackNumber(track.track, boneCount), static_cast<std::uint32_t>(boneCount)).firstValue;
        if (track.isRotation()) {
            members.push_back({Group::Rotations,
                               track.laneCount,
                               track.precision,
                               static_cast<std::uint16_t>(firstValue),
                               {index, 0}});
            continue;
        }
        const Group::Kind kind = track.isUniform
                                     ? (track.snapsToZero ? Group::UniformScalesWithZero : Group::UniformScales)
                                     : (track.snapsToZero ? Group::ValuesWithZero : Group::Values);
        for (std::size_t lane = 0; lane < track.laneCount; ++lane) {
            members.push_back({kind,
                               1,
                               ReferencePrecision::Coarse,
                               static_cast<std::uint16_t>(firstValue + track.components[lane]),
                               {index, lane}});
        }
    }
    std::sort(members.begin(), members.end(), [](const Member& a, const Member& b) { return a.order() < b.order(); });
    return members;
}

/// Appends the group's lanes to `lanes`, in the order in which they are stored.
void writeGroup(std::span<const Member> members, std::span<const LaneTrack> tracks, std::vector<LaneIndex>& lanes,
                ByteWriter& out) {
    Group group{members.front().kind, static_cast<std::uint8_t>(members.size()), {}, 0};
    for (std::size_t axis = 0; axis < maxLanes; ++axis) {
        for (const Member& member : members) {
            if (axis < member.laneCount) {
                ++group.lanes[axis];
                lanes.push_back({member.firstLane.track, member.firstLane.lane + axis});
            }
        }
    }
    for (const Member& member : members) {
        if (group.kind == Group::Rotations && member.precision == ReferencePrecision::Coarse)
            ++group.coarseCount;
    }
    out.write(group);
    for (const Member& member : members)
        out.write(member.firstValue);

    const auto writeReferenceBytes = [&](std::span<const Member> holders, int shift) {
        for (std::size_t component = 0; component < group.referenceComponents(); ++component) {
            for (const Member& member : holders) {
                const LaneTrack& track = tracks[member.firstLane.track];
                out.write(
                    static_cast<std::uint8_t>((component < 4 ? track.before : track.after)[component % 4] >> shift));
            }
        }
    };
    writeReferenceBytes(members, 8);
    writeReferenceBytes(members.subspan(group.coarseCount), 0);
}

void writeOddField(float multiple, std::uint32_t width, ByteWriter& out) {
    out.writeBits(static_cast<std::uint32_t>(static_cast<std::int32_t>(multiple) >> 1), width);
}

std::uint8_t knotWidth(const TrackKnots& knots, std::size_t lane) {
    float largest = 0;
    for (const LaneValues& multiples : knots.multiples)
        largest = std::max(largest, std::abs(multiples[lane]));
    return static_cast<std::uint8_t>(widthFor(largest));
}

class LaneWriter {
public:
    LaneWriter(std::span<const LaneIndex> lanes, std::span<const TrackKnots> knots, std::span<const Segment> segments)
        : lanes_(lanes), knots_(knots), segments_(segments),
          knotWidths_(batchCount(static_cast<std::uint32_t>(lanes.size()))) {
        for (std::size_t index = 0; index < lanes.size(); ++index) {
            std::uint8_t& width = knotWidths_[index / batchLanes];
            width = std::max(width, knotWidth(knots[lanes[index].track], lanes[index].lane));
        }
    }

    void write(ByteWriter& out) const {
        for (const LaneIndex lane : lanes_)
            out.write(static_cast<std::uint8_t>(knots_[lane.track].unitCodes[lane.lane]));
        out.writeBytes(knotWidths_);
        ByteWriter data;
        for (const Segment& segment : segments_) {
            writeSegment(segment, data);
            out.write(
                SegmentEnd{static_cast<std::uint32_t>(segment.lastFrame), static_cast<std::uint32_t>(data.size())});
        }
        for (std::size_t knot = 0; knot <= segments_.size(); ++knot) {
            for (std::size_t index = 0; index < lanes_.size(); ++index)
                writeOddField(knots_[lanes_[index].track].multiples[knot][lanes_[index].lane],
                              knotWidths_[index / batchLanes], out);
            out.alignToByte();
        }
        out.writeBytes(data.bytes());
    }

private:
    std::uint32_t unitOffsetCode(const Segment& segment, LaneIndex index) const {
        const std::int32_t offset =
            segment.tracks[index.track].unitCodes[index.lane] - knots_[index.track].unitCodes[index.lane];
        return static_cast<std::uint32_t>(std::find(std::begin(unitOffsetOfCode), std::end(unitOffsetOfCode), offset) -
                                          unitOffsetOfCode);
    }

    void writeSegment(const Segment& segment, ByteWriter& out) const {
        const auto widthCode = [&](LaneIndex index, std::size_t tier) {
            return segment.tracks[index.track].widthCodes[tier][index.lane];
        };
        for (std::size_t tier = 0; tier < tierCount; ++tier) {
            std::uint32_t rowBits = 0;
            for (const LaneIndex lane : lanes_)
                rowBits += widthOfCode[widthCode(lane, tier)];
            out.writeBits(rowBits, rowBitsFieldBits);
            out.writeBits(segment.shape.roundness()[tier], roundnessFieldBits);
        }
        for (const LaneIndex lane : lanes_) {
            for (std::size_t tier = 0; tier < tierCount; ++tier)
                out.writeBits(widthCode(lane, tier), 4);
        }
        for (const LaneIndex lane : lanes_)
            out.writeBits(unitOffsetCode(segment, lane), 4);

        const std::vector<Node>& nodes = segment.shape.nodes();
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            const std::uint32_t level = nodes[node].level;
            if (node == 0 || level >= coarseTier || level != nodes[node - 1].level)
                out.alignToByte();
            for (const LaneIndex lane : lanes_)
                writeOddField(segment.tracks[lane.track].multiples[node][lane.lane],
                              widthOfCode[widthCode(lane, tierOfLevel(level))], out);
        }
        out.alignToByte();
    }

    std::span<const LaneIndex> lanes_;
    std::span<const TrackKnots> knots_;
    std::span<const Segment> segments_;
    std::vector<std::uint8_t> knotWidths_;
};

} // namespace

void writeSection(std::size_t boneCount, std::span<const LaneTrack> tracks, std::span<const TrackKnots> knots,
                  std::span<const Segment> segments, ByteWriter& out) {
    const std::vector<Member> members = sortedMembers(boneCount, tracks);
    std::vector<LaneIndex> lanes;
    ByteWriter groups;
    std::uint16_t groupCount = 0;
    for (std::span<const Member> left = members; !left.empty(); ++groupCount) {
        std::size_t count = 1;
        while (count < std::min<std::size_t>(left.size(), Group::maxTracks) && left[count].canJoin(left.front()))
            ++count;
        writeGroup(left.first(count), tracks, lanes, groups);
        left = left.subspan(count);
    }
    out.write(AdaptiveHeader{groupCount, static_cast<std::uint16_t>(lanes.size()),
                             static_cast<std::uint32_t>(segments.size())});
    out.writeBytes(groups.bytes());
    if (!lanes.empty())
        LaneWriter(lanes, knots, segments).write(out);
}

std::size_t ownBits(std::size_t index, const LaneTrack& track, const TrackKnots& knots,
                    std::span<const Segment> segments) {
    constexpr std::size_t targetBits = 16;
    std::size_t bits = track.isRotation() ? targetBits : targetBits * track.laneCount;
    if (track.isRotation())
        bits += (track.laneCount == 0 ? 4U : 8U) * (track.precision == ReferencePrecision::Coarse ? 8U : 16U);
    for (std::size_t lane = 0; lane < track.laneCount; ++lane) {
        bits += 8 + knots.multiples.size() * knotWidth(knots, lane);
        for (const Segment& segment : segments) {
            bits += 4 * (tierCount + 1);
            for (std::size_t tier = 0; tier < tierCount; ++tier)
                bits += widthOfCode[segment.tracks[index].widthCodes[tier][lane]] *
                        (segment.shape.tierEnd(tier) - segment.shape.tierBegin(tier));
        }
    }
    return bits;
}

} // namespace posepress::adaptive
