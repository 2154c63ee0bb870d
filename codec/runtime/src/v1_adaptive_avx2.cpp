#include "v1/tracks.h"

#if defined(__x86_64__) && defined(__GNUC__)

#include "v1/avx2_lanes.h"

namespace posepress::runtime::format::v1 {
namespace {

/// One axis of eight rotations, at the two frames around a playhead.
struct LaneSamples {
    Floats from, to;
};

POSEPRESS_AVX2 Quats blendRodrigues(const LaneSamples& x, const LaneSamples& y, const LaneSamples& z,
                                    float blend) noexcept {
    const Floats half = eachFloat(0.5F);
    const Floats fromHalf = half * (x.from * x.from + y.from * y.from + z.from * z.from);
    const Floats toHalf = half * (x.to * x.to + y.to * y.to + z.to * z.to);
    const Floats fromW = half - fromHalf;
    const Floats toW = half - toHalf;
    const Floats cosine = (x.from * x.to + y.from * y.to) + (z.from * z.to + fromW * toW);
    const Floats a = (half + toHalf) * eachFloat(1 - blend);
    const Floats b = _mm256_or_ps((half + fromHalf) * eachFloat(blend), _mm256_and_ps(cosine, eachFloat(-0.0F)));
    return {x.from * a + x.to * b, y.from * a + y.to * b, z.from * a + z.to * b, fromW * a + toW * b};
}

/// A group's reference quaternions, component by component. Lanes past its tracks read harmless neighbours.
class References {
public:
    POSEPRESS_AVX2 References(const Group& group, const std::uint8_t* body) noexcept
        : isCoarse_(firstLanes(group.coarseCount)), high_(body + 2U * group.trackCount),
          low_(high_ + group.referenceComponents() * group.trackCount - group.coarseCount),
          highStride_(group.trackCount), lowStride_(std::uint32_t{group.trackCount} - group.coarseCount) {}

    POSEPRESS_AVX2 Quats next() noexcept {
        if (lowStride_ == 0)
            return {toFloats(nextHigh()), toFloats(nextHigh()), toFloats(nextHigh()), toFloats(nextHigh())};
        return {nextFine(), nextFine(), nextFine(), nextFine()};
    }

private:
    POSEPRESS_AVX2 static Floats toFloats(Ints values) noexcept { return _mm256_cvtepi32_ps(values); }

    POSEPRESS_AVX2 Ints nextHigh() noexcept {
        const Ints high = _mm256_slli_epi32(_mm256_cvtepi8_epi32(load8(high_)), 8);
        high_ += highStride_;
        return high;
    }

    POSEPRESS_AVX2 Floats nextFine() noexcept {
        const Ints low = _mm256_andnot_si256(isCoarse_, _mm256_cvtepu8_epi32(load8(low_)));
        low_ += lowStride_;
        return toFloats(_mm256_or_si256(nextHigh(), low));
    }

    Ints isCoarse_;
    const std::uint8_t* high_;
    const std::uint8_t* low_;
    std::uint32_t highStride_;
    std::uint32_t lowStride_;
};

/// Where each of a group's tracks goes in the caller's memory, as an index of floats.
struct Targets {
    std::uint32_t indices[Group::maxTracks];
    /// A bit for each track that the caller asked for.
    unsigned wanted;
};

POSEPRESS_AVX2 Targets findTargets(const Group& group, const std::uint8_t* body, const ValueRange& range) noexcept {
    const Ints indices = _mm256_sub_epi32(_mm256_cvtepu16_epi32(load16(body)), eachInt(range.first));
    const Ints isInRange = _mm256_cmpeq_epi32(_mm256_min_epu32(indices, eachInt(range.count - 1)), indices);
    Targets targets{};
    _mm256_storeu_si256(reinterpret_cast<Ints*>(targets.indices), indices);
    targets.wanted = static_cast<unsigned>(
        _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_and_si256(isInRange, firstLanes(group.trackCount)))));
    return targets;
}

POSEPRESS_AVX2 void writeRotations(const Quats& q, const Targets& targets, std::uint8_t* memory) noexcept {
    const Quats rotations = transposed(q);
    const Floats pairs[4] = {rotations.x, rotations.y, rotations.z, rotations.w};
#pragma GCC unroll 8
    for (unsigned track = 0; track < Group::maxTracks; ++track) {
        if (((targets.wanted >> track) & 1U) != 0) {
            const __m128 rotation =
                track < 4 ? _mm256_castps256_ps128(pairs[track]) : _mm256_extractf128_ps(pairs[track - 4], 1);
            std::memcpy(memory + targets.indices[track] * sizeof(float), &rotation, sizeof rotation);
        }
    }
}

/// A stretch of a clip's lanes at the two frames around a playhead. Its size is fixed, so it slides along large rigs.
class LaneWindow {
public:
    POSEPRESS_AVX2 LaneWindow(const AdaptiveTracks& tracks, const SegmentPlace& place) noexcept
        : reader_(tracks, place) {}

    /// Makes lanes from `first` up to `end` readable, and as many up to `wantedEnd` as fit. It never slides back.
    POSEPRESS_AVX2 void cover(std::uint32_t first, std::uint32_t end, std::uint32_t wantedEnd) noexcept {
        if (end <= end_)
            return;
        if (end_ == 0)
            reader_.start();
        first -= first % batchLanes;
        for (; end_ < first; end_ += batchLanes)
            reader_.skip();
        for (std::uint32_t lane = first; lane < end_; lane += batchLanes) {
            _mm256_store_ps(from_ + (lane - first), _mm256_load_ps(from_ + (lane - first_)));
            _mm256_store_ps(to_ + (lane - first), _mm256_load_ps(to_ + (lane - first_)));
        }
        first_ = first;
        const std::uint32_t count = batchCount((wantedEnd - first < capacity ? wantedEnd : first + capacity) - end_);
        reader_.read(count, from_ + (end_ - first), to_ + (end_ - first));
        end_ += count * batchLanes;
    }

    /// Zero past the first `count` lanes.
    POSEPRESS_AVX2 LaneSamples samples(std::uint32_t first, std::uint32_t count) const noexcept {
        const Floats isLane = _mm256_castsi256_ps(firstLanes(count));
        return {_mm256_and_ps(_mm256_loadu_ps(from_ + (first - first_)), isLane),
                _mm256_and_ps(_mm256_loadu_ps(to_ + (first - first_)), isLane)};
    }

private:
    static constexpr std::uint32_t capacity = BatchReader::maxBatches * batchLanes;

    BatchReader reader_;
    std::uint32_t first_ = 0;
    std::uint32_t end_ = 0;
    alignas(sizeof(Floats)) float from_[capacity + batchLanes];
    alignas(sizeof(Floats)) float to_[capacity + batchLanes];
};

POSEPRESS_AVX2 void writeValues(const Group& group, const LaneSamples& lanes, const std::uint8_t* knotUnitCodes,
                                float blend, const Targets& targets, std::uint8_t* memory) noexcept {
    float changes[Group::maxTracks];
    _mm256_storeu_ps(changes, lanes.from + (lanes.to - lanes.from) * eachFloat(blend));
    for (unsigned left = targets.wanted; left != 0; left &= left - 1) {
        const int track = __builtin_ctz(left);
        std::uint8_t* target = memory + targets.indices[track] * sizeof(float);
        float value = load<float>(target) + changes[track];
        if (group.kind != Group::Values) {
            if (group.snapsToZero())
                value = snapToZero(value, zeroBandUnits * unitOfCode(knotUnitCodes[track]));
            for (std::uint32_t copy = 1; copy < group.valueCount(); ++copy)
                std::memcpy(target + copy * sizeof value, &value, sizeof value);
        }
        std::memcpy(target, &value, sizeof value);
    }
}

/// Holds back the last step of each group of rotations until the next group's first steps are under way, so that
/// the slow square root and division overlap with them.
class RotationWriter {
public:
    POSEPRESS_AVX2 void push(const Quats& rotations, const Targets& targets, std::uint8_t* memory) noexcept {
        pending_[count_].rotations = rotations;
        pending_[count_].targets = targets;
        if (++count_ == capacity)
            flush(memory);
    }

    POSEPRESS_AVX2 void flush(std::uint8_t* memory) noexcept {
        for (std::uint32_t index = 0; index < count_; ++index)
            writeRotations(normalized(pending_[index].rotations), pending_[index].targets, memory);
        count_ = 0;
    }

private:
    static constexpr std::uint32_t capacity = 8;
    struct {
        Quats rotations;
        Targets targets;
    } pending_[capacity];
    std::uint32_t count_ = 0;
};

__attribute__((target("avx2"))) void sampleGroups(const AdaptiveTracks& tracks, const SegmentPlace& place,
                                                  ValueRange range) noexcept {
    LaneWindow window(tracks, place);
    RotationWriter writer;
    const bool isOneBone = range.count <= valuesPerBone;
    const std::uint8_t* next = tracks.groups;
    std::uint32_t endLane = 0;
    for (std::uint32_t index = 0; index < tracks.groupCount; ++index) {
        const auto group = load<Group>(next);
        const std::uint8_t* body = next + sizeof(Group);
        next = body + group.bodyBytes();
        const std::uint32_t firstLane = endLane;
        endLane += group.laneCount();

        const Targets targets = findTargets(group, body, range);
        if (targets.wanted == 0)
            continue;
        if (group.lanes[0] == 0) {
            writer.push(References(group, body).next(), targets, range.memory);
            continue;
        }
        window.cover(firstLane, endLane, isOneBone ? endLane : tracks.laneCount);
        if (group.kind != Group::Rotations) {
            writeValues(group, window.samples(firstLane, group.trackCount), tracks.knotUnitCodes + firstLane,
                        place.blend, targets, range.memory);
            continue;
        }
        const Quats turns = blendRodrigues(window.samples(firstLane, group.lanes[0]),
                                           window.samples(firstLane + group.lanes[0], group.lanes[1]),
                                           window.samples(endLane - group.lanes[2], group.lanes[2]), place.blend);
        References references(group, body);
        const Quats turned = product(references.next(), turns);
        writer.push(product(turned, references.next()), targets, range.memory);
    }
    writer.flush(range.memory);
}

} // namespace

void sampleAdaptiveAvx2(const AdaptiveTracks& tracks, const SegmentPlace& place, const ValueRange& range) noexcept {
    sampleGroups(tracks, place, range);
}

} // namespace posepress::runtime::format::v1

#else

namespace posepress::runtime::format::v1 {

void sampleAdaptiveAvx2(const AdaptiveTracks& tracks, const SegmentPlace& place, const ValueRange& range) noexcept {
    sampleAdaptivePortable(tracks, place, range);
}

} // namespace posepress::runtime::format::v1

#endif
