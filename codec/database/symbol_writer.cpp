#include "codec/database/symbol_writer.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace posepress::database {

using namespace runtime::format::motion;

namespace {

/// Calls `take(slot, bit)` for each bit of the symbol. A bit with even odds has no slot.
template <typename Take>
void forEachBit(const Symbol& symbol, Take take) {
    const std::uint32_t slots = symbol.context * slotsPerContext;
    const std::uint32_t magnitude = magnitudeOf(symbol.value);
    const std::uint32_t length = bitLength(magnitude);
    for (std::uint32_t bit = 0; bit <= length && bit < maxBitLength; ++bit)
        take(slots + std::min(bit, lengthSlots - 1), bit < length);
    for (std::uint32_t bit = 1; bit < length; ++bit)
        take(bit == 1 ? std::optional(slots + firstLowerBitSlot) : std::nullopt,
             (magnitude >> (length - 1 - bit) & 1U) != 0);
    if (length > 0)
        take(slots + signSlot, symbol.value < 0);
}

class RangeWriter {
public:
    void write(std::uint32_t probabilityOfZero, bool bit) {
        const std::uint32_t bound = (range_ >> 8U) * probabilityOfZero;
        low_ += bit ? bound : 0;
        range_ = bit ? range_ - bound : bound;
        if (range_ < 1U << 24U) {
            range_ <<= 8U;
            shiftOut();
        }
    }

    /// Ends on the number in the range that has most zeros at its end, which the reader supplies itself.
    std::vector<std::uint8_t> finish() && {
        std::uint64_t zeros = 0xFFFFFFFF;
        while (((low_ + zeros) & ~zeros) >= low_ + range_)
            zeros >>= 1U;
        low_ = (low_ + zeros) & ~zeros;
        for (int byte = 0; byte < 4; ++byte)
            shiftOut();
        while (!bytes_.empty() && bytes_.back() == 0)
            bytes_.pop_back();
        return std::move(bytes_);
    }

private:
    void shiftOut() {
        if (low_ >> 32U != 0) {
            for (auto byte = bytes_.rbegin(); byte != bytes_.rend() && ++*byte == 0;)
                ++byte;
        }
        bytes_.push_back(static_cast<std::uint8_t>(low_ >> 24U));
        low_ = (low_ & 0xFFFFFFU) << 8U;
    }

    std::vector<std::uint8_t> bytes_;
    std::uint64_t low_ = 0;
    std::uint32_t range_ = 0xFFFFFFFF;
};

} // namespace

std::int32_t toSymbol(float value) {
    constexpr auto most = static_cast<float>(1U << (maxBitLength - 1));
    return std::isnan(value) ? 0 : static_cast<std::int32_t>(std::lround(std::clamp(value, -most, most)));
}

void SymbolCounts::add(std::span<const Symbol> symbols) {
    for (const Symbol& symbol : symbols) {
        forEachBit(symbol, [this](std::optional<std::uint32_t> slot, bool bit) {
            if (slot)
                ++counts_[*slot][bit ? 1 : 0];
        });
    }
}

Probabilities SymbolCounts::probabilities() const {
    Probabilities probabilities;
    for (std::size_t slot = 0; slot < counts_.size(); ++slot) {
        const auto [zeros, ones] = counts_[slot];
        const std::uint64_t total = zeros + ones;
        probabilities[slot] = static_cast<std::uint8_t>(
            total == 0 ? evenOdds : std::clamp<std::uint64_t>((zeros * 256 + total / 2) / total, 1, 255));
    }
    return probabilities;
}

std::vector<std::uint8_t> writeSymbols(std::span<const Symbol> symbols, const Probabilities& probabilities) {
    RangeWriter writer;
    for (const Symbol& symbol : symbols)
        forEachBit(symbol, [&](std::optional<std::uint32_t> slot, bool bit) {
            writer.write(slot ? probabilities[*slot] : evenOdds, bit);
        });
    return std::move(writer).finish();
}

} // namespace posepress::database
