// The lane type in AVX2. lanes_scalar.cpp says what each operation does.

#include "kernel.h"

#if defined(POSEPRESS_X86)

#include <immintrin.h>

POSEPRESS_BEGIN_TARGET("avx2,popcnt")
namespace posepress::runtime::format::avx2 {
namespace {

constexpr std::size_t width = 8;

struct Floats {
    __m256 v;
};
struct Ints {
    __m256i v;
};

#include "lanes/x86_pairs.h"

inline __m128 loadGroup(const void* bytes) noexcept {
    return _mm_loadu_ps(static_cast<const float*>(bytes));
}

inline Floats loadFloats(const void* bytes) noexcept {
    return {_mm256_loadu_ps(static_cast<const float*>(bytes))};
}
inline void store(void* bytes, Floats a) noexcept {
    _mm256_storeu_ps(static_cast<float*>(bytes), a.v);
}
inline Ints bitsOf(Floats a) noexcept {
    return {_mm256_castps_si256(a.v)};
}
inline Floats withBits(Ints a) noexcept {
    return {_mm256_castsi256_ps(a.v)};
}
template <typename Small>
inline Ints loadWidened(const std::uint8_t* bytes) noexcept {
    const __m128i small = sizeof(Small) == 1 ? loadHalf(bytes) : _mm_castps_si128(loadGroup(bytes));
    if constexpr (sizeof(Small) == 1)
        return {std::is_signed_v<Small> ? _mm256_cvtepi8_epi32(small) : _mm256_cvtepu8_epi32(small)};
    else
        return {std::is_signed_v<Small> ? _mm256_cvtepi16_epi32(small) : _mm256_cvtepu16_epi32(small)};
}
inline Floats eachFloat(float value) noexcept {
    return {_mm256_set1_ps(value)};
}
inline Floats eachPair(const float* pair) noexcept {
    return {_mm256_castpd_ps(_mm256_set1_pd(load<double>(reinterpret_cast<const std::uint8_t*>(pair))))};
}
inline void storePair(float* pair, Floats a) noexcept {
    _mm_storel_pi(reinterpret_cast<__m64*>(pair), _mm256_castps256_ps128(a.v));
}
inline bool isAnyNegative(Ints a) noexcept {
    return _mm256_movemask_ps(withBits(a).v) != 0;
}
inline Ints eachInt(std::uint32_t value) noexcept {
    return {_mm256_set1_epi32(static_cast<int>(value))};
}

inline Floats operator+(Floats a, Floats b) noexcept {
    return {_mm256_add_ps(a.v, b.v)};
}
inline Floats operator-(Floats a, Floats b) noexcept {
    return {_mm256_sub_ps(a.v, b.v)};
}
inline Floats operator*(Floats a, Floats b) noexcept {
    return {_mm256_mul_ps(a.v, b.v)};
}
inline Floats operator/(Floats a, Floats b) noexcept {
    return {_mm256_div_ps(a.v, b.v)};
}
inline Floats smaller(Floats a, Floats b) noexcept {
    return {_mm256_min_ps(a.v, b.v)};
}
inline Floats squareRoot(Floats a) noexcept {
    return {_mm256_sqrt_ps(a.v)};
}
inline Floats toFloats(Ints a) noexcept {
    return {_mm256_cvtepi32_ps(a.v)};
}

inline Ints operator+(Ints a, Ints b) noexcept {
    return {_mm256_add_epi32(a.v, b.v)};
}
inline Ints operator-(Ints a, Ints b) noexcept {
    return {_mm256_sub_epi32(a.v, b.v)};
}
inline Ints operator&(Ints a, Ints b) noexcept {
    return {_mm256_and_si256(a.v, b.v)};
}
inline Ints operator|(Ints a, Ints b) noexcept {
    return {_mm256_or_si256(a.v, b.v)};
}
inline Ints operator^(Ints a, Ints b) noexcept {
    return {_mm256_xor_si256(a.v, b.v)};
}
inline Ints isGreater(Ints a, Ints b) noexcept {
    return {_mm256_cmpgt_epi32(a.v, b.v)};
}
inline Ints shuffleBytes(Ints a, Ints b) noexcept {
    return {_mm256_shuffle_epi8(a.v, b.v)};
}
inline Ints subtractBytesOrZero(Ints a, Ints b) noexcept {
    return {_mm256_subs_epu8(a.v, b.v)};
}
inline Ints without(Ints a, Ints bits) noexcept {
    return {_mm256_andnot_si256(bits.v, a.v)};
}
template <int Bits>
inline Ints shiftLeft(Ints a) noexcept {
    return {_mm256_slli_epi32(a.v, Bits)};
}
template <int Bits>
inline Ints shiftRight(Ints a) noexcept {
    return {_mm256_srli_epi32(a.v, Bits)};
}

inline Floats interleaveLow(Floats a, Floats b) noexcept {
    return {_mm256_unpacklo_ps(a.v, b.v)};
}
inline Floats interleaveHigh(Floats a, Floats b) noexcept {
    return {_mm256_unpackhi_ps(a.v, b.v)};
}
inline Floats evenLanes(Floats a, Floats b) noexcept {
    return {_mm256_shuffle_ps(a.v, b.v, 0x88)};
}
inline Floats oddLanes(Floats a, Floats b) noexcept {
    return {_mm256_shuffle_ps(a.v, b.v, 0xDD)};
}
template <int Lane>
inline Floats splat(Floats a) noexcept {
    return withBits({_mm256_shuffle_epi32(bitsOf(a).v, Lane * 0x55)});
}
inline Ints runningSums(Ints a) noexcept {
    const Ints pairs = a + Ints{_mm256_slli_si256(a.v, 4)};
    const Ints groups = pairs + Ints{_mm256_slli_si256(pairs.v, 8)};
    const __m256i totals = _mm256_shuffle_epi32(groups.v, 0xFF);
    return groups + Ints{_mm256_permute2x128_si256(totals, totals, 0x08)};
}

inline Ints shiftEachLeft(Ints a, Ints b) noexcept {
    return {_mm256_sllv_epi32(a.v, b.v)};
}
inline Ints shiftEachRightSigned(Ints a, Ints b) noexcept {
    return {_mm256_srav_epi32(a.v, b.v)};
}
inline Ints smallerUnsigned(Ints a, Ints b) noexcept {
    return {_mm256_min_epu32(a.v, b.v)};
}

/// One load, where GCC would build the constant in three steps.
template <std::uint32_t Value>
inline Ints each() noexcept {
    static constexpr std::uint32_t stored = Value;
    return bitsOf({_mm256_broadcast_ss(reinterpret_cast<const float*>(&stored))});
}
inline Floats eachGroup(const void* bytes) noexcept {
    return {_mm256_broadcast_ps(static_cast<const __m128*>(bytes))};
}
inline Floats loadGroups(const void* first, const void* second) noexcept {
    return {_mm256_insertf128_ps(_mm256_castps128_ps256(loadGroup(first)), loadGroup(second), 1)};
}
inline void storeGroups(void* first, void* second, Floats a) noexcept {
    _mm_storeu_ps(static_cast<float*>(second), _mm256_extractf128_ps(a.v, 1));
    _mm_storeu_ps(static_cast<float*>(first), _mm256_castps256_ps128(a.v));
}
inline Ints eachOfLastLane(Ints a) noexcept {
    return {_mm256_permutevar8x32_epi32(a.v, each<7>().v)};
}

class Spread {
public:
    explicit Spread(std::uint32_t mask) noexcept
        : places_(loadWidened<std::int8_t>(table.places[mask])), isAbsent_{_mm256_srai_epi32(places_.v, 31)} {}

    Floats operator()(Floats a) const noexcept {
        return withBits(without(bitsOf({_mm256_permutevar8x32_ps(a.v, places_.v)}), isAbsent_));
    }
    static std::size_t countOf(std::uint32_t mask) noexcept { return static_cast<std::size_t>(_mm_popcnt_u32(mask)); }

private:
    struct Table {
        std::uint8_t places[256][width];
    };
    static constexpr Table table = [] {
        Table made{};
        for (std::uint32_t mask = 0; mask < 256; ++mask) {
            std::uint8_t next = 0;
            for (std::uint32_t lane = 0; lane < width; ++lane)
                made.places[mask][lane] = (mask >> lane & 1U) != 0 ? next++ : std::uint8_t{255};
        }
        return made;
    }();

    Ints places_, isAbsent_;
};

#include "lanes/cut_by_shifts.h"

#include "kernel/all.h"

} // namespace
} // namespace posepress::runtime::format::avx2
POSEPRESS_END_TARGET

const posepress::runtime::format::Kernel posepress::runtime::format::avx2Kernel = avx2::kernelNamed("AVX2");

#endif
