#pragma once

#include <immintrin.h>

#include <cstdint>

// The folder builds without special flags: only marked functions use AVX2, and only once the processor is known to.
#define POSEPRESS_AVX2 __attribute__((target("avx2"), always_inline)) inline

namespace posepress::runtime::format::avx2 {

using Ints = __m256i;
using Floats = __m256;

POSEPRESS_AVX2 Ints eachInt(std::uint32_t value) noexcept {
    return _mm256_set1_epi32(static_cast<int>(value));
}

POSEPRESS_AVX2 Floats eachFloat(float value) noexcept {
    return _mm256_set1_ps(value);
}

POSEPRESS_AVX2 __m128i load16(const std::uint8_t* bytes) noexcept {
    return _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes));
}

POSEPRESS_AVX2 __m128i load8(const std::uint8_t* bytes) noexcept {
    return _mm_loadl_epi64(reinterpret_cast<const __m128i*>(bytes));
}

/// All ones in the first `count` lanes.
POSEPRESS_AVX2 Ints firstLanes(std::uint32_t count) noexcept {
    static constexpr std::int32_t window[16] = {-1, -1, -1, -1, -1, -1, -1, -1, 0, 0, 0, 0, 0, 0, 0, 0};
    return _mm256_loadu_si256(reinterpret_cast<const Ints*>(window + 8 - count));
}

} // namespace posepress::runtime::format::avx2
