#pragma once

#include "adaptive_part.h"
#include "avx2_fields.h"

#include <initializer_list>

/// Reads a part's stored lanes, of which it must have one, eight at a time. Arithmetic follows format/adaptive.h
/// operation for operation.
namespace posepress::runtime::format {

/// At the two frames around a playhead, with room to load a whole vector from the last.
struct StoredLanes {
    alignas(sizeof(Floats)) float from[PartHeader::maxCount + 9];
    alignas(sizeof(Floats)) float to[PartHeader::maxCount + 9];
};

/// Each step is a short loop over all batches. One long chain of work per batch would leave the processor waiting.
/// The last batch is filled up with meaningless lanes.
class LaneReader {
public:
    POSEPRESS_AVX2 LaneReader(const Part& part, const SegmentPlace& place) noexcept
        : part_(part), place_(place), batchCount_((part.header.storedCount + batchLanes - 1) / batchLanes) {}

    POSEPRESS_AVX2 void read(StoredLanes& lanes) noexcept {
        FieldLayout details[maxBatches];
        FieldLayout knots[maxBatches / 4];
        const Ints phases = findLevels();
        findKnotLayouts(knots);
        findDetailLayouts(phases, details);
        sumDetails(details, lanes);
        addKnots(knots, lanes);
    }

private:
    static_assert(levelCount == 5 && tierCount == 4, "Five levels and two knots share one vector of weights");
    static constexpr std::size_t batchLanes = 8;
    static constexpr std::size_t maxBatches = 32;
    static constexpr std::uint32_t firstKnot = 6;
    static constexpr std::uint32_t lastKnot = 7;

    template <typename Byte>
    POSEPRESS_AVX2 static Ints lookUp(const Byte* table, Ints codes) noexcept {
        return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(load16(reinterpret_cast<const std::uint8_t*>(table))),
                                   codes);
    }

    // The loops below work on copies of members: a vector store may alias anything, and would have them reloaded.

    /// One layout serves four batches, each as one of its rows.
    POSEPRESS_AVX2 void findKnotLayouts(FieldLayout* layouts) const noexcept {
        const std::uint8_t* nibbles = part_.bytes + part_.at.knotWidths;
        const Ints toLanes =
            _mm256_add_epi32(_mm256_mullo_epi32(_mm256_setr_epi32(0, 0, 1, 1, 2, 2, 3, 3), eachConstant<0x01010101>()),
                             eachConstant<0x0C080400>());
        const Ints sevens = eachConstant<0x07070707>();
        Ints phase = _mm256_setzero_si256();
        for (const FieldLayout* end = layouts + (batchCount_ + 3) / 4; layouts != end; ++layouts, nibbles += 16) {
            const Ints pairs = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(load16(nibbles)), toLanes);
            const Ints codes = _mm256_srlv_epi32(pairs, _mm256_setr_epi32(0, 4, 0, 4, 0, 4, 0, 4));
            const Ints widths = lookUp(knotWidthOfCode, _mm256_and_si256(codes, eachConstant<0x0F0F0F0F>()));
            const Ints sums = runningSums(widths);
            const Ints spareBits = _mm256_and_si256(_mm256_permutevar8x32_epi32(sums, eachConstant<7>()), sevens);
            const Ints after = _mm256_mullo_epi32(_mm256_add_epi32(spareBits, phase), eachConstant<0x01010101>());
            layouts->place(widths,
                           _mm256_add_epi32(sums, _mm256_and_si256(_mm256_sub_epi32(after, spareBits), sevens)));
            phase = _mm256_srli_epi32(_mm256_and_si256(after, sevens), 24);
        }
    }

    POSEPRESS_AVX2 void findDetailLayouts(Ints phases, FieldLayout* layouts) const noexcept {
        const std::uint8_t* next = place_.data + segmentHeaderBytes;
        const Ints hasRows =
            _mm256_cmpgt_epi8(_mm256_set1_epi8(static_cast<char>(place_.frames)), eachConstant<0x08040201>());
        const Ints widest = _mm256_and_si256(_mm256_set1_epi8(maxFieldBits), hasRows);
        const Ints thirdDrops = eachInt(load<std::uint32_t>(reinterpret_cast<const std::uint8_t*>(dropOfCode[2])));
        const Ints spreadCoarse =
            _mm256_broadcastsi128_si256(_mm_setr_epi32(0x03030303, 0x07070707, 0x0B0B0B0B, 0x0F0F0F0F));
        for (const FieldLayout* end = layouts + batchCount_; layouts != end;
             ++layouts, next += batchLanes * sizeof(LaneCodes)) {
            // A byte for each tier's code. An index with its top bit set looks up zero.
            const Ints low = _mm256_cvtepu16_epi32(load16(next));
            const Ints high = _mm256_and_si256(_mm256_slli_epi32(low, 13), eachConstant<0x0F030000>());
            const Ints coarse = _mm256_shuffle_epi8(lookUp(coarseWidthOfCode, high), spreadCoarse);
            const Ints drops =
                _mm256_or_si256(lookUp(dropOfCode, _mm256_or_si256(_mm256_and_si256(low, eachConstant<0x0707>()),
                                                                   eachConstant<0x80800800>())),
                                _mm256_shuffle_epi8(thirdDrops, _mm256_or_si256(high, eachConstant<0x80008080>())));
            layouts->find(
                _mm256_min_epi8(_mm256_max_epi8(_mm256_sub_epi8(coarse, drops), _mm256_setzero_si256()), widest),
                phases);
        }
    }

    POSEPRESS_AVX2 void sumDetails(const FieldLayout* layouts, StoredLanes& lanes) const noexcept {
        const std::uint8_t* rows[levelCount];
        Floats fromWeights[levelCount];
        Floats toWeights[levelCount];
        for (std::uint32_t level = 0; level < levelCount; ++level) {
            rows[level] = rows_[level];
            fromWeights[level] = _mm256_broadcast_ss(&fromWeights_[level]);
            toWeights[level] = _mm256_broadcast_ss(&toWeights_[level]);
        }
        for (std::size_t batch = 0, count = batchCount_; batch < count; ++batch) {
            const FieldLayout& layout = layouts[batch];
            const FieldReader coarse(layout, coarseTier);
            Floats details[levelCount];
            for (std::uint32_t level = 0; level < levelCount; ++level) {
                details[level] =
                    level >= coarseTier ? coarse.read(rows[level]) : FieldReader(layout, level).read(rows[level]);
                rows[level] += layout.batchBytes(tierOfLevel(level));
            }
            Floats fromSum = details[levelCount - 1] * fromWeights[levelCount - 1];
            Floats toSum = details[levelCount - 1] * toWeights[levelCount - 1];
            for (std::uint32_t level = levelCount - 1; level-- > 0;) {
                fromSum += details[level] * fromWeights[level];
                toSum += details[level] * toWeights[level];
            }
            _mm256_store_ps(lanes.from + batch * batchLanes, fromSum);
            _mm256_store_ps(lanes.to + batch * batchLanes, toSum);
        }
    }

    /// As the amount to add to a unit's bits.
    POSEPRESS_AVX2 static Ints readUnitOffsets(const std::uint8_t* codes) noexcept {
        const Ints words = _mm256_cvtepu16_epi32(load16(codes));
        const Ints inTopByte =
            _mm256_or_si256(_mm256_and_si256(_mm256_slli_epi32(words, 19), eachConstant<0x07000000>()),
                            _mm256_and_si256(_mm256_slli_epi32(words, 12), eachConstant<0x08000000>()));
        return _mm256_srai_epi32(lookUp(unitOffsetOfCode, _mm256_or_si256(inTopByte, eachConstant<0x00808080>())),
                                 24 - unitCodeShift);
    }

    /// Turns sums of details into lanes.
    POSEPRESS_AVX2 void addKnots(const FieldLayout* layouts, StoredLanes& lanes) const noexcept {
        const std::uint8_t* unitCodes = part_.bytes + part_.at.knotUnits;
        const std::uint8_t* laneCodes = place_.data + segmentHeaderBytes;
        const std::uint8_t* firstKnots = place_.firstKnots;
        const std::ptrdiff_t toLastKnots = place_.lastKnots - firstKnots;
        const Floats weights[4] = {
            _mm256_broadcast_ss(&fromWeights_[firstKnot]), _mm256_broadcast_ss(&fromWeights_[lastKnot]),
            _mm256_broadcast_ss(&toWeights_[firstKnot]), _mm256_broadcast_ss(&toWeights_[lastKnot])};
        for (std::size_t lane = 0, end = batchCount_ * batchLanes;; ++layouts) {
#pragma GCC unroll 4
            for (std::uint32_t row = 0; row < 4; ++row) {
                const FieldReader reader(*layouts, row);
                const Floats first = reader.read(firstKnots);
                const Floats last = reader.read(firstKnots + toLastKnots);
                const Ints unitBits =
                    _mm256_add_epi32(_mm256_slli_epi32(_mm256_cvtepu8_epi32(load8(unitCodes + lane)), unitCodeShift),
                                     eachConstant<unitBias>());
                const Floats knotUnits = _mm256_castsi256_ps(unitBits);
                const Floats detailUnits = _mm256_castsi256_ps(
                    _mm256_add_epi32(unitBits, readUnitOffsets(laneCodes + lane * sizeof(LaneCodes))));
                _mm256_store_ps(lanes.from + lane, (first * weights[0] + last * weights[1]) * knotUnits +
                                                       _mm256_load_ps(lanes.from + lane) * detailUnits);
                _mm256_store_ps(lanes.to + lane, (first * weights[2] + last * weights[3]) * knotUnits +
                                                     _mm256_load_ps(lanes.to + lane) * detailUnits);
                lane += batchLanes;
                if (lane == end)
                    return;
                firstKnots += layouts->batchBytes(row);
            }
        }
    }

    /// findRows for all levels at once, one to a lane. Gives the phases of the tiers' rows.
    POSEPRESS_AVX2 Ints findLevels() noexcept {
        const Ints half = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
        const Ints spanShift = _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 8);
        const Ints row = _mm256_srlv_epi32(eachInt(place_.interval), spanShift);
        const Ints start = _mm256_sllv_epi32(row, spanShift);
        const Ints hasRow = _mm256_cmpgt_epi32(eachInt(place_.frames), _mm256_add_epi32(start, half));

        const Ints tiers =
            _mm256_cvtepu16_epi32(_mm_shufflehi_epi16(_mm_set1_epi64x(load<std::int64_t>(place_.data)), 0xFF));
        const Ints padding = _mm256_setr_epi32(0, 0, 0, 7, 7, 0, 0, 0);
        const Ints stride = _mm256_andnot_si256(
            padding, _mm256_add_epi32(_mm256_and_si256(tiers, eachInt((1U << rowBitsFieldBits) - 1)), padding));
        const Ints rowCount = _mm256_srlv_epi32(_mm256_add_epi32(eachInt(place_.frames - 1), half), spanShift);
        const Ints levelBits = _mm256_andnot_si256(
            eachConstant<7>(), _mm256_add_epi32(_mm256_madd_epi16(rowCount, stride), eachConstant<7>()));
        // Coarser levels are stored first, so a level starts after the sum of those above it.
        const Ints sums = runningSums(levelBits);
        const Ints levelStart = _mm256_sub_epi32(_mm256_permutevar8x32_epi32(sums, eachConstant<7>()), sums);
        const Ints rowBits = _mm256_and_si256(_mm256_add_epi32(levelStart, _mm256_madd_epi16(row, stride)), hasRow);

        std::uint32_t rowBytes[8];
        _mm256_storeu_si256(reinterpret_cast<Ints*>(rowBytes), _mm256_srli_epi32(rowBits, 3));
        for (std::uint32_t level = 0; level < levelCount; ++level) {
            rows_[level] = place_.details + rowBytes[level];
            __builtin_prefetch(rows_[level]);
            __builtin_prefetch(rows_[level] + 64);
        }
        findWeights(half, row, start, hasRow, _mm256_srli_epi32(tiers, rowBitsFieldBits));
        const Ints lowBytes =
            _mm256_shuffle_epi8(_mm256_and_si256(rowBits, eachConstant<7>()), eachConstant<0x0C080400>());
        return _mm256_broadcastd_epi32(_mm256_castsi256_si128(lowBytes));
    }

    /// detailWeight for each level, and betweenKnots.
    POSEPRESS_AVX2 void findWeights(Ints half, Ints row, Ints start, Ints hasRow, Ints shapes) noexcept {
        const Ints frames = eachInt(place_.frames);
        const Ints peak = _mm256_add_epi32(start, half);
        const Ints spanEnd = _mm256_add_epi32(peak, half);
        const Ints end = _mm256_min_epi32(spanEnd, frames);
        const Floats perHalf = _mm256_setr_ps(1, 0.5F, 0.25F, 0.125F, 0.0625F, 0, 0, 0);
        // The knots' lanes have no row, and use the same division for their share of the segment.
        const Floats fallFrames = _mm256_cvtepi32_ps(_mm256_blendv_epi8(frames, _mm256_sub_epi32(end, peak), hasRow));
        const Floats roundness = _mm256_permutevar8x32_ps(_mm256_loadu_ps(roundnessOfShape), shapes);
        const Ints leans =
            _mm256_cmpgt_epi32(_mm256_add_epi32(frames, _mm256_and_si256(row, eachConstant<1>())), spanEnd);
        const Floats signOfEven = _mm256_andnot_ps(_mm256_castsi256_ps(_mm256_slli_epi32(row, 31)), eachFloat(-0.0F));
        const Floats skew =
            _mm256_and_ps(_mm256_xor_ps(_mm256_permutevar8x32_ps(_mm256_loadu_ps(skewOfShape), shapes), signOfEven),
                          _mm256_castsi256_ps(leans));
        for (const bool isFrom : {true, false}) {
            const Ints frame = eachInt(isFrom ? place_.from : place_.to);
            const Floats rise = _mm256_cvtepi32_ps(_mm256_sub_epi32(frame, start)) * perHalf;
            const Floats fall =
                _mm256_cvtepi32_ps(_mm256_blend_epi32(_mm256_sub_epi32(end, frame), frame, 0xC0)) / fallFrames;
            const Floats tent = _mm256_min_ps(rise, fall);
            const Floats parabola = rise * fall;
            const Floats levels = (tent + (parabola - tent) * roundness) + (parabola * (rise - fall)) * skew;
            const Floats knots = _mm256_blend_ps(fall, eachFloat(1) - fall, 1U << firstKnot);
            _mm256_storeu_ps(isFrom ? fromWeights_ : toWeights_,
                             _mm256_blend_ps(_mm256_and_ps(levels, _mm256_castsi256_ps(hasRow)), knots, 0xC0));
        }
    }

    const Part& part_;
    const SegmentPlace& place_;
    std::size_t batchCount_;
    float fromWeights_[8];
    float toWeights_[8];
    const std::uint8_t* rows_[levelCount];
};

} // namespace posepress::runtime::format
