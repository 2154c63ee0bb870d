#include "adaptive_tracks.h"

#if defined(__x86_64__) && defined(__GNUC__)

#include "adaptive_avx2_lanes.h"

namespace posepress::runtime::format {
namespace {

/// The rotations of up to eight bones in a pose. Lanes past the last stand for the first again, and are written
/// before it, so that a short group needs no branches.
class RotationSlots {
public:
    POSEPRESS_AVX2 RotationSlots(const std::uint8_t* bones, std::size_t left, std::uint8_t* firstBone) noexcept
        : firstBone_(firstBone) {
        const Ints isUsed = firstLanes(left < groupRotations ? static_cast<std::uint32_t>(left) : groupRotations);
        const Ints numbers = _mm256_blendv_epi8(eachInt(*bones), _mm256_cvtepu8_epi32(load8(bones)), isUsed);
        _mm256_storeu_si256(reinterpret_cast<Ints*>(offsets_),
                            _mm256_madd_epi16(numbers, eachConstant<sizeof(Transform)>()));
    }

    POSEPRESS_AVX2 Quats read() const noexcept { return transposed({pair(0), pair(1), pair(2), pair(3)}); }

    POSEPRESS_AVX2 void write(const Quats& rotations) const noexcept {
        const Quats q = transposed(rotations);
        const Floats pairs[4] = {q.x, q.y, q.z, q.w};
        for (std::size_t lane = groupRotations; lane-- > 0;) {
            const __m128 rotation =
                lane < 4 ? _mm256_castps256_ps128(pairs[lane]) : _mm256_extractf128_ps(pairs[lane - 4], 1);
            std::memcpy(firstBone_ + offsets_[lane], &rotation, sizeof rotation);
        }
    }

private:
    POSEPRESS_AVX2 Floats pair(std::size_t lane) const noexcept {
        return _mm256_castsi256_ps(_mm256_inserti128_si256(_mm256_castsi128_si256(load16(firstBone_ + offsets_[lane])),
                                                           load16(firstBone_ + offsets_[lane + 4]), 1));
    }

    std::uint8_t* firstBone_;
    std::uint32_t offsets_[groupRotations];
};

template <typename Component>
POSEPRESS_AVX2 Floats loadComponents(const std::uint8_t* bytes) noexcept {
    return _mm256_cvtepi32_ps(sizeof(Component) == 1 ? _mm256_cvtepi8_epi32(load8(bytes))
                                                     : _mm256_cvtepi16_epi32(load16(bytes)));
}

template <typename Component>
POSEPRESS_AVX2 void writeStillGroups(const std::uint8_t* bones, std::size_t count, std::uint8_t* firstBone) noexcept {
    const std::size_t stride = count * sizeof(Component);
    for (std::size_t first = 0; first < count; first += groupRotations) {
        const std::uint8_t* x = bones + count + first * sizeof(Component);
        const Quats stored{loadComponents<Component>(x), loadComponents<Component>(x + stride),
                           loadComponents<Component>(x + 2 * stride), loadComponents<Component>(x + 3 * stride)};
        RotationSlots(bones + first, count - first, firstBone).write(normalized(stored));
    }
}

/// For each mask of a group, which of the lanes in turn goes to each of its eight places. Negative where none does.
struct Spreads {
    std::int8_t ofMask[256][groupRotations] = {};

    constexpr Spreads() {
        for (std::uint32_t mask = 0; mask < 256; ++mask) {
            std::int8_t next = 0;
            for (std::uint32_t bit = 0; bit < groupRotations; ++bit)
                ofMask[mask][bit] = ((mask >> bit) & 1U) != 0 ? next++ : std::int8_t{-1};
        }
    }
};
constexpr Spreads spreads;

/// Eight lanes, such as one axis of eight rotations, at the two frames around a playhead.
struct AxisSamples {
    Floats from, to;
};

POSEPRESS_AVX2 std::size_t countOf(std::uint8_t mask) noexcept {
    return static_cast<std::size_t>(__builtin_popcount(mask));
}

POSEPRESS_AVX2 AxisSamples spread(Floats from, Floats to, std::uint8_t mask) noexcept {
    const Ints picks = _mm256_cvtepi8_epi32(load8(reinterpret_cast<const std::uint8_t*>(spreads.ofMask[mask])));
    const Floats isAbsent = _mm256_castsi256_ps(_mm256_srai_epi32(picks, 31));
    return {_mm256_andnot_ps(isAbsent, _mm256_permutevar8x32_ps(from, picks)),
            _mm256_andnot_ps(isAbsent, _mm256_permutevar8x32_ps(to, picks))};
}

/// Puts the stored lanes at their numbers, with zeros between.
POSEPRESS_AVX2 void spreadLanes(const Part& part, const StoredLanes& stored, LaneSample* lanes) noexcept {
    std::size_t next = 0;
    for (const std::uint8_t *mask = part.bytes + part.at.storedMasks, *end = part.bytes + part.at.knotUnits;
         mask != end; ++mask, lanes += 8) {
        const auto [from, to] = spread(_mm256_loadu_ps(stored.from + next), _mm256_loadu_ps(stored.to + next), *mask);
        next += countOf(*mask);
        _mm256_storeu2_m128(&lanes[4].from, &lanes[0].from, _mm256_unpacklo_ps(from, to));
        _mm256_storeu2_m128(&lanes[6].from, &lanes[2].from, _mm256_unpackhi_ps(from, to));
    }
}

POSEPRESS_AVX2 void applyLinksInPairs(const Part& part, LaneSamples& lanes) noexcept {
    const std::uint8_t* links = part.bytes + part.at.links;
    const std::size_t count = part.header.linkCount;
    alignas(sizeof(Floats)) float factors[PartHeader::maxCount + 1];
    for (std::size_t index = 0; index < count; index += 8) {
        const Ints units =
            _mm256_srai_epi32(_mm256_loadu_si256(reinterpret_cast<const Ints*>(links + index * sizeof(Link))), 16);
        _mm256_store_ps(factors + index, _mm256_cvtepi32_ps(units) * Link::factorUnit);
    }
    const auto bytesOf = [&lanes](std::size_t lane) { return reinterpret_cast<std::uint8_t*>(&lanes[lane]); };
#pragma GCC unroll 4
    for (std::size_t index = 0; index < count; ++index, links += sizeof(Link)) {
        std::uint8_t* lane = bytesOf(links[offsetof(Link, lane)]);
        const __m128 source = _mm_castsi128_ps(load8(bytesOf(links[offsetof(Link, sourceLane)])));
        const __m128 sum = _mm_castsi128_ps(load8(lane)) + source * factors[index];
        _mm_storel_epi64(reinterpret_cast<__m128i*>(lane), _mm_castps_si128(sum));
    }
}

POSEPRESS_AVX2 AxisSamples takeAxis(const LaneSample*& next, std::uint8_t mask) noexcept {
    const Floats low = _mm256_loadu2_m128(&next[4].from, &next[0].from);
    const Floats high = _mm256_loadu2_m128(&next[6].from, &next[2].from);
    next += countOf(mask);
    return spread(_mm256_shuffle_ps(low, high, 0x88), _mm256_shuffle_ps(low, high, 0xDD), mask);
}

/// blendRodrigues for eight rotations, in steps.
struct TurnPairs {
    POSEPRESS_AVX2 void start(const AxisSamples& x, const AxisSamples& y, const AxisSamples& z) noexcept {
        const Floats fromHalf = 0.5F * (x.from * x.from + y.from * y.from + z.from * z.from);
        const Floats toHalf = 0.5F * (x.to * x.to + y.to * y.to + z.to * z.to);
        from = {x.from, y.from, z.from, 0.5F - fromHalf};
        to = {x.to, y.to, z.to, 0.5F - toHalf};
        fromFactor = 0.5F + toHalf;
        toFactor = 0.5F + fromHalf;
        cosine = (x.from * x.to + y.from * y.to) + (z.from * z.to + from.w * to.w);
    }

    POSEPRESS_AVX2 void findFactors(const ArcBlend& arc) noexcept {
        const Floats sign = _mm256_and_ps(cosine, eachFloat(-0.0F));
        const Floats gap = 1 - _mm256_xor_ps(cosine, sign) / (toFactor * fromFactor);
        const Floats square = gap * gap;
        const float* terms = arc.terms;
        const Floats share = arc.blend + gap * (((terms[0] + terms[1] * gap) + square * (terms[2] + terms[3] * gap)) +
                                                (square * square) * (terms[4] + terms[5] * gap));
        fromFactor *= 1 - share;
        toFactor = _mm256_xor_ps(toFactor * share, sign);
    }

    POSEPRESS_AVX2 Quats mixed() const noexcept {
        return {from.x * fromFactor + to.x * toFactor, from.y * fromFactor + to.y * toFactor,
                from.z * fromFactor + to.z * toFactor, from.w * fromFactor + to.w * toFactor};
    }

    Quats from, to;
    Floats fromFactor, toFactor, cosine;
};

/// In short loops, since a group's divisions and square root in one chain would leave the processor waiting.
POSEPRESS_AVX2 void writeRotationGroups(const Part& part, const LaneSamples& lanes, const ArcBlend& arc,
                                        std::uint8_t* firstBone) noexcept {
    const std::size_t count = part.header.rotationCount;

    const std::uint8_t* masks = part.bytes + part.at.axisMasks;
    const std::uint8_t* bones = part.bytes + part.at.rotationBones;
    const LaneSample* nextLanes[3] = {lanes, lanes + part.header.firstYLane, lanes + part.header.firstZLane};
    // So many at a time keep the stack small.
    constexpr std::size_t mostRotations = 64;
    TurnPairs turns[mostRotations / groupRotations];
    for (std::size_t first = 0; first < count;) {
        const std::size_t groupCount =
            ((count - first < mostRotations ? count - first : mostRotations) + groupRotations - 1) / groupRotations;
        for (std::size_t group = 0; group < groupCount; ++group, masks += 3)
            turns[group].start(takeAxis(nextLanes[0], masks[0]), takeAxis(nextLanes[1], masks[1]),
                               takeAxis(nextLanes[2], masks[2]));
        for (std::size_t group = 0; group < groupCount; ++group)
            turns[group].findFactors(arc);
        for (std::size_t group = 0; group < groupCount; ++group, first += groupRotations) {
            const RotationSlots slots(bones + first, count - first, firstBone);
            slots.write(normalized(product(slots.read(), turns[group].mixed())));
        }
    }
}

__attribute__((target("avx2"))) void samplePart(const Part& part, Playhead playhead, ValueRange range) noexcept {
    const bool isWhole =
        range.contains(part.header.firstValue) && range.contains(part.header.firstValue + part.header.valueCount - 1U);
    const ArcBlend arc(playhead.blend);
    LaneSamples lanes;
    if (part.header.laneCount > 0) {
        StoredLanes stored;
        if (part.header.storedCount > 0)
            LaneReader(part, findSegment(part, playhead)).read(stored);
        spreadLanes(part, stored, lanes);
        applyLinksInPairs(part, lanes);
    }
    // Stills come here so that the links' narrow stores have landed before vectors are loaded from them.
    if (isWhole) {
        std::uint8_t* firstBone = range.address(part.header.firstValue);
        writeStillGroups<std::int8_t>(part.bytes + PartLayout::coarseStills, part.header.coarseStillCount, firstBone);
        writeStillGroups<std::int16_t>(part.bytes + part.at.fineStills, part.header.fineStillCount, firstBone);
        writeRotationGroups(part, lanes, arc, firstBone);
    } else {
        writeStillsPortable(part, range);
        writeRotationsPortable(part, lanes, playhead.blend, range);
    }
    writeValues(part, lanes, playhead.blend, range);
}

} // namespace

void sampleAdaptiveAvx2(const detail::AdaptiveTracks& tracks, Playhead playhead, const ValueRange& range) noexcept {
    forEachPart(tracks, range, [&](const Part& part) { samplePart(part, playhead, range); });
}

bool hasAvx2() noexcept {
    return __builtin_cpu_supports("avx2") != 0;
}

} // namespace posepress::runtime::format

#else

namespace posepress::runtime::format {

void sampleAdaptiveAvx2(const detail::AdaptiveTracks& tracks, Playhead playhead, const ValueRange& range) noexcept {
    sampleAdaptivePortable(tracks, playhead, range);
}

bool hasAvx2() noexcept {
    return false;
}

} // namespace posepress::runtime::format

#endif
