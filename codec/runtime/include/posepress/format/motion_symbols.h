#pragma once

#include <cstdint>

/// The entropy code of motion databases: whole numbers, range-coded bit by bit with probabilities that the database
/// stores. Contexts are chosen with integers alone, so that every compiler reads the same numbers.
namespace posepress::runtime::format::motion {

inline constexpr std::uint32_t coefficientContexts = 26;
inline constexpr std::uint32_t cosineContexts = 10;

/// Each has its own probabilities.
enum Context : std::uint32_t {
    ClusterContext,
    HeadingContext,
    PlaceContext,
    GapContext,
    DriftContext,
    PlantLevelContext,
    PlantPositionContext,
    PlantRotationContext,
    CosineCountContext,
    FirstCosineContext,
    FirstCoefficientContext = FirstCosineContext + cosineContexts,
    ContextCount = FirstCoefficientContext + coefficientContexts
};

/// A number is its bit length in unary, the bits below its highest, and its sign. A context has a probability for each
/// unary bit, of which the last serves all further ones, then for the first of the lower bits, and for the sign.
inline constexpr std::uint32_t lengthSlots = 14;
inline constexpr std::uint32_t firstLowerBitSlot = 14;
inline constexpr std::uint32_t signSlot = 15;
inline constexpr std::uint32_t slotsPerContext = 16;
inline constexpr std::uint32_t maxBitLength = 30;
/// Probabilities are those of a zero, in 256ths.
inline constexpr std::uint32_t evenOdds = 128;

constexpr std::uint32_t bitLength(std::uint64_t value) noexcept {
    std::uint32_t length = 0;
    for (std::uint32_t shift = 32; shift > 0; shift /= 2) {
        if (value >> shift != 0) {
            value >>= shift;
            length += shift;
        }
    }
    return length + static_cast<std::uint32_t>(value);
}

constexpr std::uint32_t magnitudeOf(std::int32_t value) noexcept {
    return static_cast<std::uint32_t>(value < 0 ? -value : value);
}

/// Expects each coefficient of a window to be as large as is usual for its basis vector, times how much larger than
/// usual the last few were.
class CoefficientModel {
public:
    /// `spread` is the usual magnitude in quarter octaves, where 32 stands for 1.
    std::uint32_t contextOf(std::uint8_t spread) noexcept {
        constexpr std::uint64_t quarterOctaves[] = {256, 304, 362, 431};
        usual_ = (quarterOctaves[spread % 4U] << (spread < 96 ? spread / 4U : 24U)) >> 8U;
        const std::uint64_t expected = usual_ * (seen_ + prior) / (wanted_ + prior);
        // In half octaves, from a magnitude of 1/32.
        const std::uint32_t level = bitLength(expected < 1U << 24U ? expected * expected / 64 : ~0U);
        return FirstCoefficientContext + (level < coefficientContexts ? level : coefficientContexts - 1);
    }

    void note(std::int32_t value) noexcept {
        // Large coefficients have one vote each, and small ones less.
        const std::uint64_t scale = usual_ + one;
        const std::uint64_t vote = std::uint64_t{magnitudeOf(value)} * one * one / scale;
        seen_ += (vote < 16 * one ? vote : 16 * one) - seen_ / memory;
        wanted_ += usual_ * one / scale - wanted_ / memory;
    }

private:
    static constexpr std::uint64_t one = 256;
    static constexpr std::uint64_t prior = one;
    static constexpr std::uint64_t memory = 24;

    std::uint64_t usual_ = 0;
    std::uint64_t seen_ = 0;
    std::uint64_t wanted_ = 0;
};

/// Expects each cosine term of a path to be like the two before it.
class CosineModel {
public:
    std::uint32_t context() const noexcept {
        constexpr std::uint32_t openingTerms = 2;
        if (count_ < openingTerms)
            return FirstCosineContext + count_;
        const std::uint32_t level = openingTerms + bitLength(std::uint64_t{last_} + beforeLast_);
        return FirstCosineContext + (level < cosineContexts ? level : cosineContexts - 1);
    }

    void note(std::int32_t value) noexcept {
        beforeLast_ = count_++ == 1 ? magnitudeOf(value) : last_;
        last_ = magnitudeOf(value);
    }

private:
    std::uint32_t count_ = 0;
    std::uint32_t last_ = 0;
    std::uint32_t beforeLast_ = 0;
};

/// Any bytes give some numbers. Past their end it reads zeros.
class SymbolReader {
public:
    SymbolReader(const std::uint8_t* probabilities, const std::uint8_t* next, const std::uint8_t* end) noexcept
        : probabilities_(probabilities), next_(next), end_(end) {
        for (int byte = 0; byte < 4; ++byte)
            code_ = code_ << 8U | nextByte();
    }

    std::int32_t read(std::uint32_t context) noexcept {
        const std::uint8_t* odds = probabilities_ + context * slotsPerContext;
        std::uint32_t length = 0;
        while (length < maxBitLength && readBit(odds[length < lengthSlots ? length : lengthSlots - 1]))
            ++length;
        if (length == 0)
            return 0;
        std::int32_t magnitude = 1;
        for (std::uint32_t bit = 1; bit < length; ++bit)
            magnitude = magnitude * 2 + (readBit(bit == 1 ? odds[firstLowerBitSlot] : evenOdds) ? 1 : 0);
        return readBit(odds[signSlot]) ? -magnitude : magnitude;
    }

    /// The nearest number from 0 to `most`.
    std::uint32_t readUpTo(std::uint32_t context, std::uint32_t most) noexcept {
        const std::uint32_t value = magnitudeOf(read(context));
        return value < most ? value : most;
    }

private:
    std::uint32_t nextByte() noexcept { return next_ < end_ ? *next_++ : 0U; }

    /// Opening a database checks that no probability is 0.
    bool readBit(std::uint32_t probabilityOfZero) noexcept {
        const std::uint32_t bound = (range_ >> 8U) * probabilityOfZero;
        const bool bit = code_ >= bound;
        code_ -= bit ? bound : 0;
        range_ = bit ? range_ - bound : bound;
        if (range_ < 1U << 24U) {
            range_ <<= 8U;
            code_ = code_ << 8U | nextByte();
        }
        return bit;
    }

    const std::uint8_t* probabilities_;
    const std::uint8_t* next_;
    const std::uint8_t* end_;
    std::uint32_t range_ = 0xFFFFFFFF;
    std::uint32_t code_ = 0;
};

} // namespace posepress::runtime::format::motion
