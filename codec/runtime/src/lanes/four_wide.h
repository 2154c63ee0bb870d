// What all lane types of one group have in common. Included once for each, inside its namespace.

template <std::uint32_t Value>
inline Ints each() noexcept {
    return eachInt(Value);
}

/// The same 16 bytes in every group.
inline Floats eachGroup(const void* bytes) noexcept {
    return loadFloats(bytes);
}
/// The first group from one place, and the second, if there is one, from another.
inline Floats loadGroups(const void* first, const void* /*second*/) noexcept {
    return loadFloats(first);
}
/// The first group is written last.
inline void storeGroups(void* first, void* /*second*/, Floats a) noexcept {
    store(first, a);
}
inline Ints eachOfLastLane(Ints a) noexcept {
    return bitsOf(splat<3>(withBits(a)));
}

/// Deals the first lanes of a vector out to those that have a bit in a mask. The rest get zero.
class Spread {
public:
    explicit Spread(std::uint32_t mask) noexcept : places_(bitsOf(loadFloats(table.places[mask]))) {}

    Floats operator()(Floats a) const noexcept { return withBits(shuffleBytes(bitsOf(a), places_)); }
    static std::size_t countOf(std::uint32_t mask) noexcept { return table.counts[mask]; }

private:
    struct Table {
        alignas(16) std::uint32_t places[16][4];
        std::uint8_t counts[16];
    };
    static constexpr Table table = [] {
        Table made{};
        for (std::uint32_t mask = 0; mask < 16; ++mask) {
            for (std::uint32_t lane = 0; lane < 4; ++lane)
                made.places[mask][lane] =
                    (mask >> lane & 1U) != 0 ? 0x03020100U + 0x04040404U * made.counts[mask]++ : 0x80808080U;
        }
        return made;
    }();

    Ints places_;
};
