// The lane type in SSE4.1. lanes_scalar.cpp says what each operation does.

#include "kernel.h"

#if defined(POSEPRESS_X86)

#include <immintrin.h>

POSEPRESS_BEGIN_TARGET("sse4.1")
namespace posepress::runtime::format::sse41 {
namespace {

constexpr std::size_t width = 4;

struct Floats {
    __m128 v;
};
struct Ints {
    __m128i v;
};

#include "lanes/x86_pairs.h"

inline Floats loadFloats(const void* bytes) noexcept {
    return {_mm_loadu_ps(static_cast<const float*>(bytes))};
}
inline void store(void* bytes, Floats a) noexcept {
    _mm_storeu_ps(static_cast<float*>(bytes), a.v);
}
inline Ints bitsOf(Floats a) noexcept {
    return {_mm_castps_si128(a.v)};
}
inline Floats withBits(Ints a) noexcept {
    return {_mm_castsi128_ps(a.v)};
}
template <typename Small>
inline Ints loadWidened(const std::uint8_t* bytes) noexcept {
    const __m128i small = sizeof(Small) == 1 ? _mm_cvtsi32_si128(load<std::int32_t>(bytes)) : loadHalf(bytes);
    if constexpr (sizeof(Small) == 1)
        return {std::is_signed_v<Small> ? _mm_cvtepi8_epi32(small) : _mm_cvtepu8_epi32(small)};
    else
        return {std::is_signed_v<Small> ? _mm_cvtepi16_epi32(small) : _mm_cvtepu16_epi32(small)};
}
inline Floats eachFloat(float value) noexcept {
    return {_mm_set1_ps(value)};
}
inline Floats eachPair(const float* pair) noexcept {
    return {_mm_castpd_ps(_mm_set1_pd(load<double>(reinterpret_cast<const std::uint8_t*>(pair))))};
}
inline void storePair(float* pair, Floats a) noexcept {
    _mm_storel_pi(reinterpret_cast<__m64*>(pair), a.v);
}
inline bool isAnyNegative(Ints a) noexcept {
    return _mm_movemask_ps(withBits(a).v) != 0;
}
inline Ints eachInt(std::uint32_t value) noexcept {
    return {_mm_set1_epi32(static_cast<int>(value))};
}

inline Floats operator+(Floats a, Floats b) noexcept {
    return {_mm_add_ps(a.v, b.v)};
}
inline Floats operator-(Floats a, Floats b) noexcept {
    return {_mm_sub_ps(a.v, b.v)};
}
inline Floats operator*(Floats a, Floats b) noexcept {
    return {_mm_mul_ps(a.v, b.v)};
}
inline Floats operator/(Floats a, Floats b) noexcept {
    return {_mm_div_ps(a.v, b.v)};
}
inline Floats smaller(Floats a, Floats b) noexcept {
    return {_mm_min_ps(a.v, b.v)};
}
inline Floats squareRoot(Floats a) noexcept {
    return {_mm_sqrt_ps(a.v)};
}
inline Floats toFloats(Ints a) noexcept {
    return {_mm_cvtepi32_ps(a.v)};
}

inline Ints operator+(Ints a, Ints b) noexcept {
    return {_mm_add_epi32(a.v, b.v)};
}
inline Ints operator-(Ints a, Ints b) noexcept {
    return {_mm_sub_epi32(a.v, b.v)};
}
inline Ints operator&(Ints a, Ints b) noexcept {
    return {_mm_and_si128(a.v, b.v)};
}
inline Ints operator|(Ints a, Ints b) noexcept {
    return {_mm_or_si128(a.v, b.v)};
}
inline Ints operator^(Ints a, Ints b) noexcept {
    return {_mm_xor_si128(a.v, b.v)};
}
inline Ints isGreater(Ints a, Ints b) noexcept {
    return {_mm_cmpgt_epi32(a.v, b.v)};
}
inline Ints shuffleBytes(Ints a, Ints b) noexcept {
    return {_mm_shuffle_epi8(a.v, b.v)};
}
inline Ints subtractBytesOrZero(Ints a, Ints b) noexcept {
    return {_mm_subs_epu8(a.v, b.v)};
}
inline Ints without(Ints a, Ints bits) noexcept {
    return {_mm_andnot_si128(bits.v, a.v)};
}
template <int Bits>
inline Ints shiftLeft(Ints a) noexcept {
    return {_mm_slli_epi32(a.v, Bits)};
}
template <int Bits>
inline Ints shiftRight(Ints a) noexcept {
    return {_mm_srli_epi32(a.v, Bits)};
}

inline Floats interleaveLow(Floats a, Floats b) noexcept {
    return {_mm_unpacklo_ps(a.v, b.v)};
}
inline Floats interleaveHigh(Floats a, Floats b) noexcept {
    return {_mm_unpackhi_ps(a.v, b.v)};
}
inline Floats evenLanes(Floats a, Floats b) noexcept {
    return {_mm_shuffle_ps(a.v, b.v, 0x88)};
}
inline Floats oddLanes(Floats a, Floats b) noexcept {
    return {_mm_shuffle_ps(a.v, b.v, 0xDD)};
}
template <int Lane>
inline Floats splat(Floats a) noexcept {
    return withBits({_mm_shuffle_epi32(bitsOf(a).v, Lane * 0x55)});
}
inline Ints runningSums(Ints a) noexcept {
    const Ints pairs = a + Ints{_mm_slli_si128(a.v, 4)};
    return pairs + Ints{_mm_slli_si128(pairs.v, 8)};
}
inline Ints toInts(Floats a) noexcept {
    return {_mm_cvttps_epi32(a.v)};
}

#include "lanes/four_wide.h"

#include "lanes/cut_by_floats.h"

#include "kernel/all.h"

} // namespace
} // namespace posepress::runtime::format::sse41
POSEPRESS_END_TARGET

const posepress::runtime::format::Kernel posepress::runtime::format::sse41Kernel = sse41::kernelNamed("SSE4.1");

#endif
