#include "v1/tracks.h"

namespace posepress::runtime::format::v1 {
namespace {

/// One lane at the two frames around a playhead.
struct LaneSample {
    float from = 0;
    float to = 0;
    float knotUnit = 0;
};

/// Reads a clip's lanes one after another, all at one playhead.
class LaneReader {
public:
    LaneReader(const AdaptiveTracks& tracks, const SegmentPlace& place) noexcept : tracks_(tracks), place_(place) {
        if (tracks.segmentCount == 0)
            return;
        findRows(place_, rowBits_);
        for (std::uint32_t level = 0; level < levelCount; ++level) {
            const std::uint32_t row = place_.interval >> (level + 1);
            const float roundness = tierRoundness(place_.data, tierOfLevel(level));
            fromWeights_[level] = detailWeight(level, row, place_.from, place_.frames, roundness);
            toWeights_[level] = detailWeight(level, row, place_.to, place_.frames, roundness);
        }
    }

    LaneSample read() noexcept {
        float fromDetail = 0;
        float toDetail = 0;
        for (std::uint32_t level = levelCount; level-- > 0;) {
            const std::uint32_t tier = tierOfLevel(level);
            const auto detail = static_cast<float>(
                loadOddField(place_.details(tracks_), rowBits_[level] + tierBits_[tier], width(tier)));
            fromDetail += detail * fromWeights_[level];
            toDetail += detail * toWeights_[level];
        }
        const auto first = static_cast<float>(loadOddField(place_.knots, knotBit_, knotWidth()));
        const auto last = static_cast<float>(loadOddField(place_.knots + tracks_.knotRowBytes, knotBit_, knotWidth()));
        const std::int8_t unitOffset = unitOffsetOfCode[loadBits(place_.unitOffsets(tracks_), 4 * lane_, 4)];
        const float knotUnit = unitOfCode(tracks_.knotUnitCodes[lane_]);
        const float detailUnit = unitOfCode(tracks_.knotUnitCodes[lane_] + unitOffset);
        skip();
        return {betweenKnots(first, last, place_.from, place_.frames) * knotUnit + fromDetail * detailUnit,
                betweenKnots(first, last, place_.to, place_.frames) * knotUnit + toDetail * detailUnit, knotUnit};
    }

    void skip() noexcept {
        knotBit_ += knotWidth();
        for (std::uint32_t tier = 0; tier < tierCount; ++tier)
            tierBits_[tier] += width(tier);
        ++lane_;
    }

private:
    std::uint32_t knotWidth() const noexcept { return tracks_.knotWidths[lane_ / batchLanes]; }
    std::uint32_t width(std::uint32_t tier) const noexcept {
        return widthOfCode[(load<std::uint16_t>(place_.widthCodes(), lane_) >> (4 * tier)) & 15];
    }

    const AdaptiveTracks& tracks_;
    const SegmentPlace& place_;
    std::uint32_t rowBits_[levelCount] = {};
    float fromWeights_[levelCount] = {};
    float toWeights_[levelCount] = {};
    std::uint32_t lane_ = 0;
    std::uint32_t knotBit_ = 0;
    std::uint32_t tierBits_[tierCount] = {};
};

Quat readReference(const Group& group, const std::uint8_t* body, std::uint32_t track, std::uint32_t which) noexcept {
    const std::uint8_t* high = body + 2U * group.trackCount;
    const std::uint8_t* low = high + group.referenceComponents() * group.trackCount;
    const std::uint32_t fineCount = std::uint32_t{group.trackCount} - group.coarseCount;
    const auto component = [&](std::uint32_t index) {
        index += 4 * which;
        const int lowByte = track < group.coarseCount ? 0 : low[index * fineCount + track - group.coarseCount];
        return static_cast<float>(256 * load<std::int8_t>(high, index * group.trackCount + track) + lowByte);
    };
    return {component(0), component(1), component(2), component(3)};
}

Quat rotationOf(const Group& group, const std::uint8_t* body, std::uint32_t track, const LaneSample (&axes)[3],
                float blend) noexcept {
    const Quat before = readReference(group, body, track, 0);
    if (group.lanes[0] == 0)
        return normalized(before);
    const Quat turn =
        blendRodrigues({axes[0].from, axes[1].from, axes[2].from}, {axes[0].to, axes[1].to, axes[2].to}, blend);
    return normalized(product(product(before, turn), readReference(group, body, track, 1)));
}

} // namespace

void sampleAdaptivePortable(const AdaptiveTracks& tracks, const SegmentPlace& place, const ValueRange& range) noexcept {
    LaneReader reader(tracks, place);
    const std::uint8_t* next = tracks.groups;
    for (std::uint32_t index = 0; index < tracks.groupCount; ++index) {
        const auto group = load<Group>(next);
        const std::uint8_t* body = next + sizeof(Group);
        next = body + group.bodyBytes();

        LaneSample samples[Group::maxTracks][3];
        for (std::uint32_t axis = 0; axis < 3; ++axis) {
            for (std::uint32_t track = 0; track < group.lanes[axis]; ++track) {
                if (range.contains(load<std::uint16_t>(body, track)))
                    samples[track][axis] = reader.read();
                else
                    reader.skip();
            }
        }
        for (std::uint32_t track = 0; track < group.trackCount; ++track) {
            const std::uint32_t target = load<std::uint16_t>(body, track);
            if (!range.contains(target))
                continue;
            if (group.kind == Group::Rotations) {
                const Quat rotation = rotationOf(group, body, track, samples[track], place.blend);
                std::memcpy(range.address(target), &rotation, sizeof rotation);
                continue;
            }
            const LaneSample& lane = samples[track][0];
            float value = range.get(target) + (lane.from + (lane.to - lane.from) * place.blend);
            if (group.snapsToZero())
                value = snapToZero(value, zeroBandUnits * lane.knotUnit);
            for (std::uint32_t copy = 0; copy < group.valueCount(); ++copy)
                range.set(target + copy, value);
        }
    }
}

} // namespace posepress::runtime::format::v1
