// The lane type in plain C++. It is also the definition of each operation, which the other lanes_*.cpp must equal.
//
// A vector has `width` lanes of 32 bits, in groups of four. Shuffles stay within a group.

#include "kernel.h"

namespace posepress::runtime::format::scalar {
namespace {

constexpr std::size_t width = 4;

struct Floats {
    float v[width];
};
struct Ints {
    std::uint32_t v[width];
};

template <typename Vector, typename Operation, typename... Others>
inline Vector eachLane(const Operation& operation, const Others&... others) noexcept {
    return {
        {operation(others.v[0]...), operation(others.v[1]...), operation(others.v[2]...), operation(others.v[3]...)}};
}

inline Floats loadFloats(const void* bytes) noexcept {
    return load<Floats>(static_cast<const std::uint8_t*>(bytes));
}
inline void store(void* bytes, Floats a) noexcept {
    std::memcpy(bytes, &a, sizeof a);
}
inline Ints bitsOf(Floats a) noexcept {
    return load<Ints>(reinterpret_cast<const std::uint8_t*>(&a));
}
inline Floats withBits(Ints a) noexcept {
    return loadFloats(&a);
}
/// `width` small integers, extended by their sign if they have one.
template <typename Small>
inline Ints loadWidened(const std::uint8_t* bytes) noexcept {
    const auto widened = [bytes](std::size_t lane) { return static_cast<std::uint32_t>(load<Small>(bytes, lane)); };
    return {{widened(0), widened(1), widened(2), widened(3)}};
}
inline Floats eachFloat(float value) noexcept {
    return {{value, value, value, value}};
}
inline Floats eachPair(const float* pair) noexcept {
    return {{pair[0], pair[1], pair[0], pair[1]}};
}
/// The first two lanes.
inline void storePair(float* pair, Floats a) noexcept {
    std::memcpy(pair, &a, 2 * sizeof(float));
}
inline bool isAnyNegative(Ints a) noexcept {
    return ((a.v[0] | a.v[1] | a.v[2] | a.v[3]) >> 31U) != 0;
}
inline Ints eachInt(std::uint32_t value) noexcept {
    return {{value, value, value, value}};
}

inline Floats operator+(Floats a, Floats b) noexcept {
    return eachLane<Floats>([](float x, float y) { return x + y; }, a, b);
}
inline Floats operator-(Floats a, Floats b) noexcept {
    return eachLane<Floats>([](float x, float y) { return x - y; }, a, b);
}
inline Floats operator*(Floats a, Floats b) noexcept {
    return eachLane<Floats>([](float x, float y) { return x * y; }, a, b);
}
inline Floats operator/(Floats a, Floats b) noexcept {
    return eachLane<Floats>([](float x, float y) { return x / y; }, a, b);
}
inline Floats squareRoot(Floats a) noexcept {
    return eachLane<Floats>([](float x) { return std::sqrt(x); }, a);
}
/// Processors differ on NaN and on the sign of zero.
inline Floats smaller(Floats a, Floats b) noexcept {
    return eachLane<Floats>([](float x, float y) { return x < y ? x : y; }, a, b);
}
inline Floats toFloats(Ints a) noexcept {
    return eachLane<Floats>([](std::uint32_t x) { return static_cast<float>(static_cast<std::int32_t>(x)); }, a);
}

inline Ints operator+(Ints a, Ints b) noexcept {
    return eachLane<Ints>([](auto x, auto y) { return x + y; }, a, b);
}
inline Ints operator-(Ints a, Ints b) noexcept {
    return eachLane<Ints>([](auto x, auto y) { return x - y; }, a, b);
}
inline Ints operator&(Ints a, Ints b) noexcept {
    return eachLane<Ints>([](auto x, auto y) { return x & y; }, a, b);
}
inline Ints operator|(Ints a, Ints b) noexcept {
    return eachLane<Ints>([](auto x, auto y) { return x | y; }, a, b);
}
inline Ints operator^(Ints a, Ints b) noexcept {
    return eachLane<Ints>([](auto x, auto y) { return x ^ y; }, a, b);
}
inline Ints without(Ints a, Ints bits) noexcept {
    return eachLane<Ints>([](auto x, auto y) { return x & ~y; }, a, bits);
}
/// All ones where it holds, as signed numbers.
inline Ints isGreater(Ints a, Ints b) noexcept {
    return eachLane<Ints>(
        [](auto x, auto y) { return static_cast<std::int32_t>(x) > static_cast<std::int32_t>(y) ? ~0U : 0U; }, a, b);
}
template <int Bits>
inline Ints shiftLeft(Ints a) noexcept {
    return eachLane<Ints>([](auto x) { return x << Bits; }, a);
}
template <int Bits>
inline Ints shiftRight(Ints a) noexcept {
    return eachLane<Ints>([](auto x) { return x >> Bits; }, a);
}

/// For each byte of `places`, that byte of its group in `table`. A place is below 16, or from 128 for a zero.
inline Ints shuffleBytes(Ints table, Ints places) noexcept {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(&table);
    const auto at = [bytes](std::uint32_t place) { return bytes[place & 15U] & ((place >> 7U & 1U) - 1); };
    return eachLane<Ints>(
        [at](auto x) { return at(x) | at(x >> 8U) << 8U | at(x >> 16U) << 16U | at(x >> 24U) << 24U; }, places);
}
/// Byte by byte, all of which are below 128.
inline Ints subtractBytesOrZero(Ints a, Ints b) noexcept {
    return eachLane<Ints>(
        [](auto x, auto y) {
            const std::uint32_t difference = (x | 0x80808080U) - y;
            return difference & (difference >> 7U & 0x01010101U) * 0x7FU;
        },
        a, b);
}

inline Floats interleaveLow(Floats a, Floats b) noexcept {
    return {{a.v[0], b.v[0], a.v[1], b.v[1]}};
}
inline Floats interleaveHigh(Floats a, Floats b) noexcept {
    return {{a.v[2], b.v[2], a.v[3], b.v[3]}};
}
inline Floats evenLanes(Floats a, Floats b) noexcept {
    return {{a.v[0], a.v[2], b.v[0], b.v[2]}};
}
inline Floats oddLanes(Floats a, Floats b) noexcept {
    return {{a.v[1], a.v[3], b.v[1], b.v[3]}};
}
/// One lane of each group, in all four.
template <int Lane>
inline Floats splat(Floats a) noexcept {
    return eachFloat(a.v[Lane]);
}
/// The sums over each lane and those before it.
inline Ints runningSums(Ints a) noexcept {
    return {{a.v[0], a.v[0] + a.v[1], a.v[0] + a.v[1] + a.v[2], a.v[0] + a.v[1] + a.v[2] + a.v[3]}};
}

inline void addScaled(LaneSample& sum, const LaneSample& source, const float& factor) noexcept {
    sum = {sum.from + source.from * factor, sum.to + source.to * factor};
}

#include "lanes/four_wide.h"

/// Reads one row of a layout, lane by lane, since that is quicker here than shuffling bytes.
class FieldCutter {
public:
    /// `widths` and `starts` have a byte for each row. A start is in bits from the byte in which the batch begins.
    struct Plan {
        Ints widths, starts;
    };
    static Plan plan(Ints widths, Ints starts) noexcept { return {widths, starts}; }

    FieldCutter(const Plan& plan, std::size_t row) noexcept : plan_(plan), rowShift_(8 * row) {}

    /// The odd numbers that the fields stand for. `lastGroup` is where the last group's first field begins.
    Floats read(const std::uint8_t* batch, const std::uint8_t* /*lastGroup*/) const noexcept {
        return eachLane<Floats>(
            [&](auto widths, auto starts) {
                return static_cast<float>(loadOddField(batch, starts >> rowShift_ & 255U, widths >> rowShift_ & 255U));
            },
            plan_.widths, plan_.starts);
    }

private:
    const Plan& plan_;
    std::size_t rowShift_;
};

#include "kernel/all.h"

} // namespace
} // namespace posepress::runtime::format::scalar

const posepress::runtime::format::Kernel posepress::runtime::format::scalarKernel = scalar::kernelNamed("scalar");
