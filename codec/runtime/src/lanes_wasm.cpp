// The lane type in WebAssembly SIMD. lanes_scalar.cpp says what each operation does.

#include "kernel.h"

#if defined(POSEPRESS_WASM)

#include <wasm_simd128.h>

namespace posepress::runtime::format::wasm {
namespace {

constexpr std::size_t width = 4;

struct Floats {
    v128_t v;
};
struct Ints {
    v128_t v;
};

inline Floats loadFloats(const void* bytes) noexcept {
    return {wasm_v128_load(bytes)};
}
inline void store(void* bytes, Floats a) noexcept {
    wasm_v128_store(bytes, a.v);
}
inline Ints bitsOf(Floats a) noexcept {
    return {a.v};
}
inline Floats withBits(Ints a) noexcept {
    return {a.v};
}
template <typename Small>
inline Ints loadWidened(const std::uint8_t* bytes) noexcept {
    if constexpr (std::is_signed_v<Small>)
        return {sizeof(Small) == 1 ? wasm_i32x4_extend_low_i16x8(wasm_i16x8_load8x8(bytes))
                                   : wasm_i32x4_load16x4(bytes)};
    else
        return {sizeof(Small) == 1 ? wasm_u32x4_extend_low_u16x8(wasm_u16x8_load8x8(bytes))
                                   : wasm_u32x4_load16x4(bytes)};
}
inline Floats eachFloat(float value) noexcept {
    return {wasm_f32x4_splat(value)};
}
inline Floats eachPair(const float* pair) noexcept {
    return {wasm_v128_load64_splat(pair)};
}
inline void storePair(float* pair, Floats a) noexcept {
    wasm_v128_store64_lane(pair, a.v, 0);
}
inline bool isAnyNegative(Ints a) noexcept {
    return wasm_i32x4_bitmask(a.v) != 0;
}
inline Ints eachInt(std::uint32_t value) noexcept {
    return {wasm_u32x4_splat(value)};
}

inline Floats operator+(Floats a, Floats b) noexcept {
    return {wasm_f32x4_add(a.v, b.v)};
}
inline Floats operator-(Floats a, Floats b) noexcept {
    return {wasm_f32x4_sub(a.v, b.v)};
}
inline Floats operator*(Floats a, Floats b) noexcept {
    return {wasm_f32x4_mul(a.v, b.v)};
}
inline Floats operator/(Floats a, Floats b) noexcept {
    return {wasm_f32x4_div(a.v, b.v)};
}
inline Floats smaller(Floats a, Floats b) noexcept {
    return {wasm_f32x4_pmin(a.v, b.v)};
}
inline Floats squareRoot(Floats a) noexcept {
    return {wasm_f32x4_sqrt(a.v)};
}
inline Floats toFloats(Ints a) noexcept {
    return {wasm_f32x4_convert_i32x4(a.v)};
}

inline Ints operator+(Ints a, Ints b) noexcept {
    return {wasm_i32x4_add(a.v, b.v)};
}
inline Ints operator-(Ints a, Ints b) noexcept {
    return {wasm_i32x4_sub(a.v, b.v)};
}
inline Ints operator&(Ints a, Ints b) noexcept {
    return {wasm_v128_and(a.v, b.v)};
}
inline Ints operator|(Ints a, Ints b) noexcept {
    return {wasm_v128_or(a.v, b.v)};
}
inline Ints operator^(Ints a, Ints b) noexcept {
    return {wasm_v128_xor(a.v, b.v)};
}
inline Ints without(Ints a, Ints b) noexcept {
    return {wasm_v128_andnot(a.v, b.v)};
}
inline Ints isGreater(Ints a, Ints b) noexcept {
    return {wasm_i32x4_gt(a.v, b.v)};
}
inline Ints shuffleBytes(Ints a, Ints b) noexcept {
    return {wasm_i8x16_swizzle(a.v, b.v)};
}
inline Ints subtractBytesOrZero(Ints a, Ints b) noexcept {
    return {wasm_u8x16_sub_sat(a.v, b.v)};
}
template <int Bits>
inline Ints shiftLeft(Ints a) noexcept {
    return {wasm_i32x4_shl(a.v, Bits)};
}
template <int Bits>
inline Ints shiftRight(Ints a) noexcept {
    return {wasm_u32x4_shr(a.v, Bits)};
}

inline Floats interleaveLow(Floats a, Floats b) noexcept {
    return {wasm_i32x4_shuffle(a.v, b.v, 0, 4, 1, 5)};
}
inline Floats interleaveHigh(Floats a, Floats b) noexcept {
    return {wasm_i32x4_shuffle(a.v, b.v, 2, 6, 3, 7)};
}
inline Floats evenLanes(Floats a, Floats b) noexcept {
    return {wasm_i32x4_shuffle(a.v, b.v, 0, 2, 4, 6)};
}
inline Floats oddLanes(Floats a, Floats b) noexcept {
    return {wasm_i32x4_shuffle(a.v, b.v, 1, 3, 5, 7)};
}
template <int Lane>
inline Floats splat(Floats a) noexcept {
    return {wasm_i32x4_shuffle(a.v, a.v, Lane, Lane, Lane, Lane)};
}
inline Ints runningSums(Ints a) noexcept {
    const Ints pairs = a + Ints{wasm_i32x4_shuffle(eachInt(0).v, a.v, 3, 4, 5, 6)};
    return pairs + Ints{wasm_i32x4_shuffle(eachInt(0).v, pairs.v, 2, 3, 4, 5)};
}
inline Ints toInts(Floats a) noexcept {
    return {wasm_i32x4_trunc_sat_f32x4(a.v)};
}

inline void addScaled(LaneSample& sum, const LaneSample& source, const float& factor) noexcept {
    const Floats moved =
        Floats{wasm_v128_load64_zero(&sum)} + Floats{wasm_v128_load64_zero(&source)} * eachFloat(factor);
    wasm_v128_store64_lane(&sum, moved.v, 0);
}

#include "lanes/four_wide.h"

#include "lanes/cut_by_floats.h"

#include "kernel/all.h"

} // namespace
} // namespace posepress::runtime::format::wasm

const posepress::runtime::format::Kernel posepress::runtime::format::wasmKernel = wasm::kernelNamed("WebAssembly SIMD");

#endif
