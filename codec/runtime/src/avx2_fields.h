#pragma once

#include "avx2_support.h"

/// Unpacks fields of uneven widths, eight at a time, as loadOddField does. Gathers are slow, so each half of a batch
/// shuffles its fields out of one 16-byte load.
namespace posepress::runtime::format {

/// Where the fields of one batch lie in four rows. Every lane has one byte for each row.
struct FieldLayout {
    /// `phases` has, for each row, the bit within its byte at which the batch begins. It moves on to the next batch.
    POSEPRESS_AVX2 void find(Ints widths, Ints& phases) noexcept {
        const Ints sums = runningSums(widths);
        place(widths, _mm256_add_epi32(sums, phases));
        phases = _mm256_and_si256(_mm256_add_epi32(phases, _mm256_permutevar8x32_epi32(sums, eachConstant<7>())),
                                  eachConstant<0x07070707>());
    }

    /// `ends` has the bit after each field, from the byte in which its row's batch begins.
    POSEPRESS_AVX2 void place(Ints widths, Ints ends) noexcept {
        const Ints thirtyOnes = eachConstant<0x1F1F1F1F>();
        const Ints starts = _mm256_sub_epi32(ends, widths);
        const Ints firstBytes = _mm256_and_si256(_mm256_srli_epi32(starts, 3), thirtyOnes);
        const Ints spare = _mm256_sub_epi32(thirtyOnes, widths);
        // A field of no width is shifted out altogether.
        const Ints isEmpty = _mm256_cmpeq_epi8(widths, _mm256_setzero_si256());
        bytes = _mm256_sub_epi32(firstBytes, _mm256_shuffle_epi32(firstBytes, 0));
        left = _mm256_or_si256(_mm256_sub_epi32(_mm256_add_epi32(spare, eachConstant<0x01010101>()),
                                                _mm256_and_si256(starts, eachConstant<0x07070707>())),
                               isEmpty);
        right = _mm256_andnot_si256(isEmpty, spare);
        _mm256_store_si256(reinterpret_cast<Ints*>(nextBytes),
                           _mm256_and_si256(_mm256_srli_epi32(ends, 3), thirtyOnes));
    }

    std::size_t batchBytes(std::size_t row) const noexcept { return nextBytes[7][row]; }

    /// The byte in which a field begins, from the start of its half.
    Ints bytes;
    /// The shifts that put a field at the top of a lane, and then at twice its value.
    Ints left;
    Ints right;
    /// The byte in which the field after each lane's begins, from the start of the batch.
    alignas(sizeof(Ints)) std::uint8_t nextBytes[8][4];
};

/// For one of a layout's four rows, and any others with the same widths.
class FieldReader {
public:
    POSEPRESS_AVX2 FieldReader(const FieldLayout& layout, std::uint32_t row) noexcept
        : upperOffset_(layout.nextBytes[3][row]) {
        const auto pick = [row](std::uint32_t lane, std::uint32_t spread, std::uint32_t fill) {
            return static_cast<int>((4 * lane + row) * spread + fill);
        };
        const Ints spread = _mm256_broadcastsi128_si256(_mm_setr_epi32(pick(0, 0x01010101, 0), pick(1, 0x01010101, 0),
                                                                       pick(2, 0x01010101, 0), pick(3, 0x01010101, 0)));
        const Ints widen = _mm256_broadcastsi128_si256(_mm_setr_epi32(pick(0, 1, 0x80808000), pick(1, 1, 0x80808000),
                                                                      pick(2, 1, 0x80808000), pick(3, 1, 0x80808000)));
        bytes_ = _mm256_add_epi32(_mm256_shuffle_epi8(layout.bytes, spread), eachConstant<0x03020100>());
        left_ = _mm256_shuffle_epi8(layout.left, widen);
        right_ = _mm256_shuffle_epi8(layout.right, widen);
        oddBit_ = _mm256_min_epu32(right_, eachConstant<1>());
    }

    POSEPRESS_AVX2 Floats read(const std::uint8_t* batch) const noexcept {
        const Ints words = _mm256_shuffle_epi8(loadHalves(batch, upperOffset_), bytes_);
        return _mm256_cvtepi32_ps(_mm256_or_si256(_mm256_srav_epi32(_mm256_sllv_epi32(words, left_), right_), oddBit_));
    }

private:
    Ints bytes_, left_, right_, oddBit_;
    std::size_t upperOffset_;
};

} // namespace posepress::runtime::format
