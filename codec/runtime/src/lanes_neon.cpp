// The lane type in NEON. lanes_scalar.cpp says what each operation does.

#include "kernel.h"

#if defined(POSEPRESS_NEON)

#include <arm_neon.h>

namespace posepress::runtime::format::neon {
namespace {

constexpr std::size_t width = 4;

struct Floats {
    float32x4_t v;
};
struct Ints {
    uint32x4_t v;
};

inline uint8x16_t asBytes(Ints a) noexcept {
    return vreinterpretq_u8_u32(a.v);
}
inline int32x4_t asSigned(Ints a) noexcept {
    return vreinterpretq_s32_u32(a.v);
}

inline Floats loadFloats(const void* bytes) noexcept {
    return {vreinterpretq_f32_u8(vld1q_u8(static_cast<const std::uint8_t*>(bytes)))};
}
inline void store(void* bytes, Floats a) noexcept {
    vst1q_u8(static_cast<std::uint8_t*>(bytes), vreinterpretq_u8_f32(a.v));
}
inline Ints bitsOf(Floats a) noexcept {
    return {vreinterpretq_u32_f32(a.v)};
}
inline Floats withBits(Ints a) noexcept {
    return {vreinterpretq_f32_u32(a.v)};
}
template <typename Small>
inline Ints loadWidened(const std::uint8_t* bytes) noexcept {
    const uint8x8_t small = vld1_u8(bytes);
    if constexpr (std::is_signed_v<Small>)
        return {vreinterpretq_u32_s32(vmovl_s16(sizeof(Small) == 1 ? vget_low_s16(vmovl_s8(vreinterpret_s8_u8(small)))
                                                                   : vreinterpret_s16_u8(small)))};
    else
        return {vmovl_u16(sizeof(Small) == 1 ? vget_low_u16(vmovl_u8(small)) : vreinterpret_u16_u8(small))};
}
inline Floats eachFloat(float value) noexcept {
    return {vdupq_n_f32(value)};
}
inline Floats eachPair(const float* pair) noexcept {
    return {vcombine_f32(vld1_f32(pair), vld1_f32(pair))};
}
inline void storePair(float* pair, Floats a) noexcept {
    vst1_f32(pair, vget_low_f32(a.v));
}
inline bool isAnyNegative(Ints a) noexcept {
    return (vmaxvq_u32(a.v) >> 31U) != 0;
}
inline Ints eachInt(std::uint32_t value) noexcept {
    return {vdupq_n_u32(value)};
}

inline Floats operator+(Floats a, Floats b) noexcept {
    return {vaddq_f32(a.v, b.v)};
}
inline Floats operator-(Floats a, Floats b) noexcept {
    return {vsubq_f32(a.v, b.v)};
}
inline Floats operator*(Floats a, Floats b) noexcept {
    return {vmulq_f32(a.v, b.v)};
}
inline Floats operator/(Floats a, Floats b) noexcept {
    return {vdivq_f32(a.v, b.v)};
}
inline Floats smaller(Floats a, Floats b) noexcept {
    return {vminq_f32(a.v, b.v)};
}
inline Floats squareRoot(Floats a) noexcept {
    return {vsqrtq_f32(a.v)};
}
inline Floats toFloats(Ints a) noexcept {
    return {vcvtq_f32_s32(asSigned(a))};
}

inline Ints operator+(Ints a, Ints b) noexcept {
    return {vaddq_u32(a.v, b.v)};
}
inline Ints operator-(Ints a, Ints b) noexcept {
    return {vsubq_u32(a.v, b.v)};
}
inline Ints operator&(Ints a, Ints b) noexcept {
    return {vandq_u32(a.v, b.v)};
}
inline Ints operator|(Ints a, Ints b) noexcept {
    return {vorrq_u32(a.v, b.v)};
}
inline Ints operator^(Ints a, Ints b) noexcept {
    return {veorq_u32(a.v, b.v)};
}
inline Ints without(Ints a, Ints b) noexcept {
    return {vbicq_u32(a.v, b.v)};
}
inline Ints isGreater(Ints a, Ints b) noexcept {
    return {vcgtq_s32(asSigned(a), asSigned(b))};
}
inline Ints shuffleBytes(Ints a, Ints b) noexcept {
    return {vreinterpretq_u32_u8(vqtbl1q_u8(asBytes(a), asBytes(b)))};
}
inline Ints subtractBytesOrZero(Ints a, Ints b) noexcept {
    return {vreinterpretq_u32_u8(vqsubq_u8(asBytes(a), asBytes(b)))};
}
template <int Bits>
inline Ints shiftLeft(Ints a) noexcept {
    return {vshlq_n_u32(a.v, Bits)};
}
template <int Bits>
inline Ints shiftRight(Ints a) noexcept {
    return {vshrq_n_u32(a.v, Bits)};
}

inline Floats interleaveLow(Floats a, Floats b) noexcept {
    return {vzip1q_f32(a.v, b.v)};
}
inline Floats interleaveHigh(Floats a, Floats b) noexcept {
    return {vzip2q_f32(a.v, b.v)};
}
inline Floats evenLanes(Floats a, Floats b) noexcept {
    return {vuzp1q_f32(a.v, b.v)};
}
inline Floats oddLanes(Floats a, Floats b) noexcept {
    return {vuzp2q_f32(a.v, b.v)};
}
template <int Lane>
inline Floats splat(Floats a) noexcept {
    return {vdupq_laneq_f32(a.v, Lane)};
}
inline Ints runningSums(Ints a) noexcept {
    const Ints pairs = a + Ints{vextq_u32(vdupq_n_u32(0), a.v, 3)};
    return pairs + Ints{vextq_u32(vdupq_n_u32(0), pairs.v, 2)};
}

inline Ints shiftEachLeft(Ints a, Ints bits) noexcept {
    return {vshlq_u32(a.v, asSigned(bits))};
}
inline Ints shiftEachRightSigned(Ints a, Ints bits) noexcept {
    return {vreinterpretq_u32_s32(vshlq_s32(asSigned(a), vnegq_s32(asSigned(bits))))};
}
inline Ints smallerUnsigned(Ints a, Ints b) noexcept {
    return {vminq_u32(a.v, b.v)};
}

inline void addScaled(LaneSample& sum, const LaneSample& source, const float& factor) noexcept {
    vst1_f32(&sum.from, vadd_f32(vld1_f32(&sum.from), vmul_n_f32(vld1_f32(&source.from), factor)));
}

#include "lanes/four_wide.h"

#include "lanes/cut_by_shifts.h"

#include "kernel/all.h"

} // namespace
} // namespace posepress::runtime::format::neon

const posepress::runtime::format::Kernel posepress::runtime::format::neonKernel = neon::kernelNamed("NEON");

#endif
