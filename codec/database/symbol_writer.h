#pragma once

#include <posepress/format/motion_symbols.h>

#include <array>
#include <span>
#include <vector>

namespace posepress::database {

struct Symbol {
    std::uint32_t context = 0;
    std::int32_t value = 0;
};
using Symbols = std::vector<Symbol>;

using Probabilities = std::array<std::uint8_t, std::size_t{runtime::format::motion::ContextCount} *
                                                   runtime::format::motion::slotsPerContext>;

/// The nearest number that a symbol can hold.
[[nodiscard]] std::int32_t toSymbol(float value);

/// Counts the bits of symbols, to find the probabilities that code them shortest.
class SymbolCounts {
public:
    void add(std::span<const Symbol> symbols);
    [[nodiscard]] Probabilities probabilities() const;

private:
    std::array<std::array<std::uint64_t, 2>, std::tuple_size_v<Probabilities>> counts_ = {};
};

/// The fewest bytes that SymbolReader reads as these symbols.
[[nodiscard]] std::vector<std::uint8_t> writeSymbols(std::span<const Symbol> symbols,
                                                     const Probabilities& probabilities);

} // namespace posepress::database
