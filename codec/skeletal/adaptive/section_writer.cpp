#include "codec/skeletal/adaptive/section_writer.h"

#include "codec/skeletal/adaptive/lane_codes.h"
#include "codec/skeletal/adaptive/rounding.h"

#include <posepress/format/fixed.h>

#include <algorithm>
#include <bit>

namespace posepress::adaptive {
namespace {

using namespace runtime::format;

void writeOddField(float multiple, std::uint32_t width, ByteWriter& out) {
    out.writeBits(static_cast<std::uint32_t>(static_cast<std::int32_t>(multiple) >> 1), width);
}

std::uint8_t asByte(std::size_t value) {
    return static_cast<std::uint8_t>(value);
}

class PartWriter {
public:
    PartWriter(const ClipPlan& plan, const PartPlan& part, std::span<const TrackKnots> knots,
               std::span<const Segment> segments, std::span<std::size_t> trackBits)
        : plan_(plan), part_(part), knots_(knots), segments_(segments), trackBits_(trackBits) {
        header_.firstValue = static_cast<std::uint16_t>(firstValueOfRow(part.firstRow));
        header_.valueCount = static_cast<std::uint16_t>(firstValueOfRow(part.lastRow + 1) - header_.firstValue);
        numberLanes();
    }

    void write(ByteWriter& out) {
        ByteWriter body;
        header_.coarseStillCount = writeStills<std::int8_t>(StillRotation::Precision::Coarse, body);
        header_.fineStillCount = writeStills<std::int16_t>(StillRotation::Precision::Fine, body);
        writeRotations(body);
        writeValueTargets(body);
        writeLinks(body);
        if (!lanes_.empty())
            writeLanes(body);
        out.write(header_);
        out.writeBytes(body.bytes());
    }

private:
    [[nodiscard]] std::size_t firstValueOfRow(std::size_t row) const {
        const std::size_t bones = std::min(row, plan_.bones.size());
        return bones * valuesPerBone + (row - bones);
    }
    [[nodiscard]] const LaneTrack& trackAt(std::size_t index) const { return plan_.laneTracks[index]; }
    [[nodiscard]] bool isFollower(LaneIndex lane) const { return lane.lane >= trackAt(lane.track).laneCount; }
    [[nodiscard]] std::uint8_t numberOf(LaneIndex lane) const {
        return asByte(static_cast<std::size_t>(std::ranges::find(lanes_, lane) - lanes_.begin()));
    }
    void charge(std::size_t index, std::size_t bits) {
        trackBits_[trackNumber(trackAt(index).track, plan_.bones.size())] += bits;
    }

    [[nodiscard]] std::optional<std::size_t> laneOfAxis(const LaneTrack& track, std::size_t axis) const {
        const auto lane =
            static_cast<std::size_t>(std::ranges::find(track.components, axis) - track.components.begin());
        return lane < track.laneCount + track.followers.size() ? std::optional(lane) : std::nullopt;
    }

    void numberLanes() {
        std::ranges::copy_if(part_.tracks, std::back_inserter(rotations_), [this](std::size_t index) {
            return trackAt(index).isRotation() && trackAt(index).laneCount > 0;
        });
        const std::array ends{&header_.firstYLane, &header_.firstZLane, &header_.firstValueLane};
        for (std::size_t axis = 0; axis < ends.size(); ++axis) {
            for (const std::size_t index : rotations_) {
                if (const std::optional<std::size_t> lane = laneOfAxis(trackAt(index), axis))
                    lanes_.push_back({index, *lane});
            }
            *ends[axis] = asByte(lanes_.size());
        }
        for (const std::size_t index : part_.tracks) {
            for (std::size_t lane = 0; lane < trackAt(index).laneCount && !trackAt(index).isRotation(); ++lane)
                lanes_.push_back({index, lane});
        }
        header_.rotationCount = asByte(rotations_.size());
        header_.laneCount = asByte(lanes_.size());
    }

    void writeBones(std::span<const std::size_t> tracks, ByteWriter& out) const {
        for (const std::size_t index : tracks)
            out.write(asByte(trackAt(index).track.target - part_.firstRow));
    }

    template <typename Component>
    std::uint8_t writeStills(StillRotation::Precision precision, ByteWriter& out) {
        std::vector<std::size_t> holders;
        std::vector<StillRotation> stills;
        for (const std::size_t index : part_.tracks) {
            if (const std::optional<StillRotation>& still = trackAt(index).still;
                still && still->precision == precision) {
                holders.push_back(index);
                stills.push_back(*still);
                charge(index, 8 * (1 + 4 * sizeof(Component)));
            }
        }
        writeBones(holders, out);
        for (std::size_t component = 0; component < 4; ++component) {
            for (const StillRotation& still : stills)
                out.write(static_cast<Component>(still.components[component]));
        }
        return asByte(holders.size());
    }

    void writeRotations(ByteWriter& out) {
        writeBones(rotations_, out);
        for (std::size_t first = 0; first < rotations_.size(); first += groupRotations) {
            for (std::size_t axis = 0; axis < maxLanes; ++axis) {
                out.alignToByte();
                for (const std::size_t index :
                     std::span(rotations_)
                         .subspan(first, std::min<std::size_t>(groupRotations, rotations_.size() - first)))
                    out.writeBits(laneOfAxis(trackAt(index), axis) ? 1 : 0, 1);
            }
        }
        for (const std::size_t index : rotations_)
            charge(index, 8 + maxLanes);
    }

    void writeValueTargets(ByteWriter& out) {
        const auto boneCount = static_cast<std::uint32_t>(plan_.bones.size());
        for (const auto& [index, lane] : std::span(lanes_).subspan(header_.firstValueLane)) {
            const LaneTrack& track = trackAt(index);
            const std::size_t place =
                placeOfTrack(trackNumber(track.track, boneCount), boneCount).firstValue + track.components[lane];
            out.write(static_cast<std::uint16_t>((place - header_.firstValue) |
                                                 (track.isUniform ? ValueTarget::uniform : 0) |
                                                 (track.snapsToZero ? ValueTarget::snapsToZero : 0)));
            charge(index, 16);
        }
    }

    void writeLinks(ByteWriter& out) {
        for (const std::size_t index : part_.tracks) {
            const LaneTrack& track = trackAt(index);
            std::vector<LaneLink> links = track.links;
            for (std::size_t follower = 0; follower < track.followers.size(); ++follower) {
                for (std::size_t lane = 0; lane < track.laneCount; ++lane)
                    links.push_back({track.laneCount + follower, {index, lane}, track.followers[follower][lane]});
            }
            for (const LaneLink& link : links) {
                if (link.factorUnits == 0)
                    continue;
                out.write(Link{numberOf({index, link.lane}), numberOf(link.source), link.factorUnits});
                charge(index, 8 * sizeof(Link));
                ++header_.linkCount;
            }
        }
    }

    [[nodiscard]] std::uint32_t knotWidthCode(LaneIndex lane) const {
        float largest = 0;
        for (const LaneValues& multiples : knots_[lane.track].multiples)
            largest = std::max(largest, std::abs(multiples[lane.lane]));
        return static_cast<std::uint32_t>(std::ranges::lower_bound(knotWidthOfCode, widthFor(largest)) -
                                          knotWidthOfCode);
    }

    [[nodiscard]] bool hasBits(LaneIndex lane) const {
        return !isFollower(lane) &&
               (knotWidthCode(lane) > 0 || std::ranges::any_of(segments_, [&](const Segment& segment) {
                    return detailBits(segment.shape, segment.tracks[lane.track].codes[lane.lane]) > 0;
                }));
    }

    void writeStoredMasks(ByteWriter& out) {
        out.alignToByte();
        bool isPastSnapping = false;
        for (const LaneIndex lane : lanes_) {
            isPastSnapping = isPastSnapping || trackAt(lane.track).snapsToZero;
            const bool isStored = isPastSnapping || hasBits(lane);
            out.writeBits(isStored ? 1 : 0, 1);
            if (isStored)
                stored_.push_back(lane);
        }
        header_.storedCount = asByte(stored_.size());
    }

    void writeLanes(ByteWriter& out) {
        writeStoredMasks(out);
        for (const LaneIndex lane : stored_)
            out.write(static_cast<std::uint8_t>(knots_[lane.track].unitCodes[lane.lane]));
        std::vector<std::uint32_t> widths;
        for (const LaneIndex lane : stored_) {
            const std::uint32_t code = knotWidthCode(lane);
            out.writeBits(code, 4);
            widths.push_back(knotWidthOfCode[code]);
            charge(lane.track, 8 + 4);
        }

        ByteWriter data;
        std::vector<std::uint64_t> ends;
        const auto frameBits = static_cast<std::uint32_t>(std::bit_width(plan_.original.frameCount - 1));
        for (const Segment& segment : segments_) {
            writeSegment(segment, data);
            ends.push_back(segment.lastFrame | std::uint64_t{data.size()} << frameBits);
        }
        header_.ending = static_cast<std::uint8_t>((std::bit_width(ends.back()) + 7) / 8);
        for (const std::uint64_t end : ends)
            out.writeBytes(std::span<const std::uint8_t>(std::bit_cast<std::array<std::uint8_t, sizeof end>>(end))
                               .first(header_.segmentEndBytes()));

        const auto closes = [this](LaneIndex lane) {
            return knots_[lane.track].multiples.front() == knots_[lane.track].multiples.back();
        };
        if (std::ranges::all_of(stored_, closes))
            header_.ending |= PartHeader::closingFlag;
        for (std::size_t knot = 0; knot + header_.closesLoop() <= segments_.size(); ++knot) {
            const std::size_t start = out.size();
            for (std::size_t number = 0; number < stored_.size(); ++number) {
                writeOddField(knots_[stored_[number].track].multiples[knot][stored_[number].lane], widths[number], out);
                charge(stored_[number].track, widths[number]);
            }
            out.alignToByte();
            header_.knotRowBytes = static_cast<std::uint16_t>(out.size() - start);
        }
        out.writeBytes(data.bytes());
    }

    void writeSegment(const Segment& segment, ByteWriter& out) {
        const SegmentShape& shape = segment.shape;
        std::vector<LaneCodes> codes;
        for (const LaneIndex lane : stored_) {
            codes.push_back(segment.tracks[lane.track].codes[lane.lane]);
            charge(lane.track, 8 * sizeof(LaneCodes) + detailBits(shape, codes.back()));
        }
        for (std::uint32_t tier = 0; tier < tierCount; ++tier) {
            std::uint32_t rowBits = 0;
            for (const LaneCodes lane : codes)
                rowBits += rowsOfLevel(tier, shape.frames()) > 0 ? lane.width(tier) : 0;
            out.write(static_cast<std::uint16_t>(rowBits | std::uint32_t{shape.codes()[tier]} << rowBitsFieldBits));
        }
        for (const LaneCodes lane : codes)
            out.write(lane);

        const std::vector<Node>& nodes = shape.nodes();
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            const std::uint32_t level = nodes[node].level;
            if (node == 0 || level >= coarseTier || level != nodes[node - 1].level)
                out.alignToByte();
            for (std::size_t number = 0; number < stored_.size(); ++number)
                writeOddField(segment.tracks[stored_[number].track].multiples[node][stored_[number].lane],
                              codes[number].width(tierOfLevel(level)), out);
        }
        out.alignToByte();
    }

    const ClipPlan& plan_;
    const PartPlan& part_;
    std::span<const TrackKnots> knots_;
    std::span<const Segment> segments_;
    std::span<std::size_t> trackBits_;
    PartHeader header_{};
    /// Indices of the lane tracks that are rotations with lanes.
    std::vector<std::size_t> rotations_;
    /// In the order of their numbers. A track's followers count as its further lanes.
    std::vector<LaneIndex> lanes_;
    /// Those of them that have knots and details.
    std::vector<LaneIndex> stored_;
};

} // namespace

void writeSection(const ClipPlan& plan, std::span<const TrackKnots> knots, std::span<const Segment> segments,
                  ByteWriter& out, std::span<std::size_t> trackBits) {
    out.write(static_cast<std::uint16_t>(plan.parts.size()));
    if (!plan.parts.empty())
        out.write(static_cast<std::uint32_t>(segments.size()));
    for (const PartPlan& part : plan.parts)
        PartWriter(plan, part, knots, segments, trackBits).write(out);
}

} // namespace posepress::adaptive
