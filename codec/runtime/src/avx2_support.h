#pragma once

#include <immintrin.h>

#include <cstdint>

// The folder builds without special flags: only marked functions use AVX2, and only once the processor is known to.
#define POSEPRESS_AVX2 __attribute__((target("avx2"), always_inline)) inline

namespace posepress::runtime::format {

using Ints = __m256i;
using Floats = __m256;

POSEPRESS_AVX2 Ints eachInt(std::uint32_t value) noexcept {
    return _mm256_set1_epi32(static_cast<int>(value));
}

/// One load, where GCC would build the constant in four steps.
template <std::uint32_t Value>
POSEPRESS_AVX2 Ints eachConstant() noexcept {
    static constexpr std::uint32_t stored = Value;
    return _mm256_castps_si256(_mm256_broadcast_ss(reinterpret_cast<const float*>(&stored)));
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

/// The sums over each lane and those before it, for each of a lane's four bytes apart. Eight widths fit in a byte.
POSEPRESS_AVX2 Ints runningSums(Ints widths) noexcept {
    widths = _mm256_add_epi32(widths, _mm256_slli_epi64(widths, 32));
    widths = _mm256_add_epi32(
        widths, _mm256_shuffle_epi8(widths, _mm256_setr_epi64x(-1, 0x0706050407060504, -1, 0x0706050407060504)));
    const Ints last = _mm256_shuffle_epi32(widths, 0xFF);
    return _mm256_add_epi32(widths, _mm256_permute2x128_si256(last, last, 0x08));
}

POSEPRESS_AVX2 Ints loadHalves(const std::uint8_t* lower, std::size_t upperOffset) noexcept {
    return _mm256_inserti128_si256(_mm256_castsi128_si256(load16(lower)), load16(lower + upperOffset), 1);
}

/// Eight quaternions.
struct Quats {
    Floats x, y, z, w;
};

POSEPRESS_AVX2 Quats product(const Quats& a, const Quats& b) noexcept {
    return {(a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y), (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
            (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x), (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z)};
}

POSEPRESS_AVX2 Quats normalized(const Quats& q) noexcept {
    const Floats factor = eachFloat(1) / _mm256_sqrt_ps((q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w));
    return {q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

/// Between components side by side, and four pairs of quaternions: those of lanes i and i + 4.
POSEPRESS_AVX2 Quats transposed(const Quats& q) noexcept {
    const Floats xyLow = _mm256_unpacklo_ps(q.x, q.y);
    const Floats xyHigh = _mm256_unpackhi_ps(q.x, q.y);
    const Floats zwLow = _mm256_unpacklo_ps(q.z, q.w);
    const Floats zwHigh = _mm256_unpackhi_ps(q.z, q.w);
    return {_mm256_shuffle_ps(xyLow, zwLow, 0x44), _mm256_shuffle_ps(xyLow, zwLow, 0xEE),
            _mm256_shuffle_ps(xyHigh, zwHigh, 0x44), _mm256_shuffle_ps(xyHigh, zwHigh, 0xEE)};
}

/// All ones in the first `count` lanes.
POSEPRESS_AVX2 Ints firstLanes(std::uint32_t count) noexcept {
    static constexpr std::int32_t window[16] = {-1, -1, -1, -1, -1, -1, -1, -1, 0, 0, 0, 0, 0, 0, 0, 0};
    return _mm256_loadu_si256(reinterpret_cast<const Ints*>(window + 8 - count));
}

} // namespace posepress::runtime::format
