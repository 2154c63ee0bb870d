#pragma once

#include "../avx2_fields.h"
#include "segment.h"

#include <initializer_list>

/// Reads eight lanes at a time. Arithmetic follows layout.h operation for operation, to give the same bits.
/// Gathers are slow, so each half of a batch shuffles its fields out of one 16-byte load.
namespace posepress::runtime::format::v1 {

/// For each width of knots: the shuffle that gives each lane the bytes of its field, and the shift that then puts
/// the field at the top.
struct KnotPatterns {
    struct alignas(64) Pattern {
        std::uint32_t bytes[batchLanes];
        std::uint32_t left[batchLanes];
    } ofWidth[maxFieldBits + 1] = {};

    constexpr KnotPatterns() {
        for (std::uint32_t width = 1; width <= maxFieldBits; ++width) {
            for (std::uint32_t lane = 0; lane < batchLanes; ++lane) {
                const std::uint32_t bit = lane * width - (lane < 4 ? 0 : width / 2 * 8);
                ofWidth[width].bytes[lane] = bit / 8 * 0x01010101U + 0x03020100U;
                ofWidth[width].left[lane] = 32 - width - bit % 8;
            }
        }
    }
};
inline constexpr KnotPatterns knotPatterns;

/// Reads a clip's lanes batch after batch, all at one playhead. The last batch is filled up with meaningless lanes.
///
/// Each step is a short loop over many batches. One long chain of work per batch would leave the processor waiting.
class BatchReader {
public:
    static constexpr std::uint32_t maxBatches = 32;

    POSEPRESS_AVX2 BatchReader(const detail::AdaptiveTracksV1& tracks, const SegmentPlace& place) noexcept
        : tracks_(tracks), place_(place) {}

    /// Call it once before reading, which the clip must have lanes for.
    POSEPRESS_AVX2 void start() noexcept {
        knots_ = place_.knots;
        findLevels(place_);
#pragma GCC unroll 6
        for (const std::uint8_t* row : rows_) {
            __builtin_prefetch(row);
            __builtin_prefetch(row + 64);
        }
    }

    /// Writes the next `count` batches, up to maxBatches, at the two frames around the playhead.
    POSEPRESS_AVX2 void read(std::uint32_t count, float* from, float* to) noexcept {
        FieldLayout layouts[maxBatches];
        findLayouts(count, layouts);
        sumDetails(count, layouts, from, to);
        addKnots(count, from, to);
    }

    POSEPRESS_AVX2 void skip() noexcept {
        FieldLayout layout;
        findLayouts(1, &layout);
        for (std::uint32_t level = 0; level < levelCount; ++level)
            rows_[level] += layout.batchBytes(tierOfLevel(level));
        knots_ += tracks_.knotWidths[batch_++];
    }

private:
    static_assert(levelCount == 6 && tierCount == 4, "Six levels and two knots fill one vector of weights");
    static constexpr std::uint32_t firstKnot = 6;
    static constexpr std::uint32_t lastKnot = 7;

    // The loops below work on copies of members: a vector store may alias anything, and would have them reloaded.

    POSEPRESS_AVX2 void findLayouts(std::uint32_t count, FieldLayout* layouts) noexcept {
        const std::uint8_t* codes = place_.widthCodes() + batch_ * batchLanes * sizeof(std::uint16_t);
        Ints phases = phases_;
        for (std::uint32_t index = 0; index < count; ++index, codes += batchLanes * sizeof(std::uint16_t))
            findLayout(codes, phases, layouts[index]);
        phases_ = phases;
    }

    POSEPRESS_AVX2 static void findLayout(const std::uint8_t* widthCodes, Ints& phases, FieldLayout& layout) noexcept {
        const Ints packed = _mm256_cvtepu8_epi16(load16(widthCodes));
        const Ints codes = _mm256_and_si256(_mm256_or_si256(packed, _mm256_slli_epi16(packed, 4)), eachInt(0x0F0F0F0F));
        const Ints widths = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(load16(widthOfCode)), codes);
        layout.find(widths, phases);
    }

    POSEPRESS_AVX2 void sumDetails(std::uint32_t count, const FieldLayout* layouts, float* from, float* to) noexcept {
        const std::uint8_t* rows[levelCount];
        Floats fromWeights[levelCount];
        Floats toWeights[levelCount];
#pragma GCC unroll 6
        for (std::uint32_t level = 0; level < levelCount; ++level) {
            rows[level] = rows_[level];
            fromWeights[level] = eachFloat(fromWeights_[level]);
            toWeights[level] = eachFloat(toWeights_[level]);
        }
        for (std::size_t index = 0; index < count; ++index) {
            const FieldLayout& layout = layouts[index];
            const FieldReader coarse(layout, coarseTier);
            Floats fromSum = _mm256_setzero_ps();
            Floats toSum = _mm256_setzero_ps();
#pragma GCC unroll 6
            for (std::uint32_t step = 1; step <= levelCount; ++step) {
                const std::uint32_t level = levelCount - step;
                const Floats detail =
                    level >= coarseTier ? coarse.read(rows[level]) : FieldReader(layout, level).read(rows[level]);
                fromSum += detail * fromWeights[level];
                toSum += detail * toWeights[level];
                rows[level] += layout.batchBytes(tierOfLevel(level));
            }
            _mm256_store_ps(from + index * batchLanes, fromSum);
            _mm256_store_ps(to + index * batchLanes, toSum);
        }
#pragma GCC unroll 6
        for (std::uint32_t level = 0; level < levelCount; ++level)
            rows_[level] = rows[level];
    }

    POSEPRESS_AVX2 static Floats readKnots(const std::uint8_t* row, std::uint32_t width) noexcept {
        const KnotPatterns::Pattern& pattern = knotPatterns.ofWidth[width];
        const Ints words = _mm256_shuffle_epi8(loadHalves(row, width / 2),
                                               _mm256_load_si256(reinterpret_cast<const Ints*>(pattern.bytes)));
        const Ints top = _mm256_sllv_epi32(words, _mm256_load_si256(reinterpret_cast<const Ints*>(pattern.left)));
        return _mm256_cvtepi32_ps(_mm256_or_si256(_mm256_srai_epi32(top, static_cast<int>(31 - width)), eachInt(1)));
    }

    POSEPRESS_AVX2 static Ints readUnitOffsets(const std::uint8_t* codes) noexcept {
        const Ints nibbles =
            _mm256_sllv_epi32(eachInt(load<std::uint32_t>(codes)), _mm256_setr_epi32(28, 24, 20, 16, 12, 8, 4, 0));
        const Ints table = _mm256_broadcastsi128_si256(load16(reinterpret_cast<const std::uint8_t*>(unitOffsetOfCode)));
        // Each lane's low byte gets its offset. One shift drops the other bytes, and one extends the sign and scales.
        const Ints offsets = _mm256_shuffle_epi8(table, _mm256_srli_epi32(nibbles, 28));
        return _mm256_srai_epi32(_mm256_slli_epi32(offsets, 24), 24 - unitCodeShift);
    }

    /// Turns sums of details into lanes.
    POSEPRESS_AVX2 void addKnots(std::uint32_t count, float* from, float* to) noexcept {
        const std::uint8_t* widths = tracks_.knotWidths + batch_;
        const std::uint8_t* unitCodes = tracks_.knotUnitCodes + batch_ * batchLanes;
        const std::uint8_t* unitOffsets = place_.unitOffsets(tracks_) + batch_ * unitRowBytes(batchLanes);
        const std::uint8_t* knots = knots_;
        const std::size_t rowBytes = tracks_.knotRowBytes;
        const Floats weights[4] = {eachFloat(fromWeights_[firstKnot]), eachFloat(fromWeights_[lastKnot]),
                                   eachFloat(toWeights_[firstKnot]), eachFloat(toWeights_[lastKnot])};
        for (std::size_t index = 0; index < count; ++index, from += batchLanes, to += batchLanes) {
            const std::uint32_t width = widths[index];
            const Floats first = readKnots(knots, width);
            const Floats last = readKnots(knots + rowBytes, width);
            knots += width;

            const Ints codes = _mm256_cvtepu8_epi32(load8(unitCodes + index * batchLanes));
            const Ints unitBits = _mm256_add_epi32(_mm256_slli_epi32(codes, unitCodeShift), eachInt(unitBias));
            const Floats knotUnits = _mm256_castsi256_ps(unitBits);
            const Floats detailUnits = _mm256_castsi256_ps(
                _mm256_add_epi32(unitBits, readUnitOffsets(unitOffsets + index * unitRowBytes(batchLanes))));
            _mm256_store_ps(from,
                            (first * weights[0] + last * weights[1]) * knotUnits + _mm256_load_ps(from) * detailUnits);
            _mm256_store_ps(to,
                            (first * weights[2] + last * weights[3]) * knotUnits + _mm256_load_ps(to) * detailUnits);
        }
        knots_ = knots;
        batch_ += count;
    }

    /// findRows, detailWeight and betweenKnots for all levels at once, one to a lane.
    POSEPRESS_AVX2 void findLevels(const SegmentPlace& place) noexcept {
        const Ints frames = eachInt(place.frames);
        const Ints half = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
        const Ints spanShift = _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 8);
        const Ints row = _mm256_srlv_epi32(eachInt(place.interval), spanShift);
        const Ints start = _mm256_sllv_epi32(row, spanShift);
        const Ints peak = _mm256_add_epi32(start, half);
        const Ints hasRow = _mm256_cmpgt_epi32(frames, peak);

        const Ints tiers =
            _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(load16(place.data)),
                                _mm256_setr_epi8(0, 1, 2, -1, 3, 4, 5, -1, 6, 7, 8, -1, 9, 10, 11, -1, 9, 10, 11, -1, 9,
                                                 10, 11, -1, -1, -1, -1, -1, -1, -1, -1, -1));
        const Ints padding = _mm256_setr_epi32(0, 0, 0, 7, 7, 7, 0, 0);
        const Ints stride = _mm256_andnot_si256(
            padding, _mm256_add_epi32(_mm256_and_si256(tiers, eachInt((1U << rowBitsFieldBits) - 1)), padding));
        const Ints rowCount = _mm256_srlv_epi32(_mm256_add_epi32(eachInt(place.frames - 1), half), spanShift);
        const Ints levelBits =
            _mm256_andnot_si256(eachInt(7), _mm256_add_epi32(_mm256_mullo_epi32(rowCount, stride), eachInt(7)));
        // Coarser levels are stored first, so a level starts after the sum of those above it.
        const Ints sums = runningSums(levelBits);
        const Ints levelStart = _mm256_sub_epi32(_mm256_permutevar8x32_epi32(sums, eachInt(7)), sums);
        const Ints rowBits = _mm256_and_si256(_mm256_add_epi32(levelStart, _mm256_mullo_epi32(row, stride)), hasRow);
        std::uint32_t rowBytes[8];
        _mm256_storeu_si256(reinterpret_cast<Ints*>(rowBytes), _mm256_srli_epi32(rowBits, 3));
#pragma GCC unroll 6
        for (std::uint32_t level = 0; level < levelCount; ++level)
            rows_[level] = place.details(tracks_) + rowBytes[level];
        const Ints lowBytes = _mm256_shuffle_epi8(_mm256_and_si256(rowBits, eachInt(7)), eachInt(0x0C080400));
        phases_ = _mm256_broadcastd_epi32(_mm256_castsi256_si128(lowBytes));

        const Floats perHalf = _mm256_setr_ps(1, 0.5F, 0.25F, 0.125F, 0.0625F, 0.03125F, 0, 0);
        const Ints end = _mm256_min_epi32(_mm256_add_epi32(peak, half), frames);
        // The knots' lanes have no row, and use the same division for their share of the segment.
        const Floats fallFrames = _mm256_cvtepi32_ps(_mm256_blendv_epi8(frames, _mm256_sub_epi32(end, peak), hasRow));
        const Floats roundness =
            (_mm256_cvtepi32_ps(_mm256_srli_epi32(tiers, rowBitsFieldBits)) * eachFloat(roundnessUnit)) *
            (fallFrames * perHalf);
        for (const bool isFrom : {true, false}) {
            const Ints frame = eachInt(isFrom ? place.from : place.to);
            const Floats rise = _mm256_cvtepi32_ps(_mm256_sub_epi32(frame, start)) * perHalf;
            const Floats fall =
                _mm256_cvtepi32_ps(_mm256_blend_epi32(_mm256_sub_epi32(end, frame), frame, 0xC0)) / fallFrames;
            const Floats tent = _mm256_min_ps(rise, fall);
            const Floats levels = _mm256_and_ps(tent + (rise * fall - tent) * roundness, _mm256_castsi256_ps(hasRow));
            const Floats knots = _mm256_blend_ps(fall, eachFloat(1) - fall, 1U << firstKnot);
            _mm256_storeu_ps(isFrom ? fromWeights_ : toWeights_, _mm256_blend_ps(levels, knots, 0xC0));
        }
    }

    /// For each tier, the bit within its byte at which the next batch begins.
    Ints phases_;
    float fromWeights_[8];
    float toWeights_[8];
    /// For each level, and for the knots, the byte in which the next batch begins.
    const std::uint8_t* rows_[levelCount];
    const std::uint8_t* knots_;
    const detail::AdaptiveTracksV1& tracks_;
    const SegmentPlace& place_;
    std::uint32_t batch_ = 0;
};

} // namespace posepress::runtime::format::v1
