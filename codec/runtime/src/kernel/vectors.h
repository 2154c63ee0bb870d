// Arithmetic on `width` numbers or rotations at once. It follows format/quat_math.h operation for operation.

/// The lane that stands for `lane` of the first group in the last.
constexpr std::size_t inLastGroup(std::size_t lane) noexcept {
    return lane + width - 4;
}
constexpr std::size_t batchesFor(std::size_t count) noexcept {
    return (count + width - 1) / width;
}

inline Ints loadInts(const void* bytes) noexcept {
    return bitsOf(loadFloats(bytes));
}
inline Ints lookUp(const void* sixteenBytes, Ints places) noexcept {
    return shuffleBytes(bitsOf(eachGroup(sixteenBytes)), places);
}

/// The same four lanes in every group.
template <std::uint32_t A, std::uint32_t B, std::uint32_t C, std::uint32_t D>
inline Ints pattern() noexcept {
    alignas(32) static constexpr std::uint32_t lanes[8] = {A, B, C, D, A, B, C, D};
    return loadInts(lanes);
}

/// All ones in the lanes below `count`, which is at most eight.
inline Ints firstLanes(std::size_t count) noexcept {
    static constexpr std::int32_t window[16] = {-1, -1, -1, -1, -1, -1, -1, -1, 0, 0, 0, 0, 0, 0, 0, 0};
    return loadInts(window + 8 - count);
}

inline Ints select(Ints mask, Ints chosen, Ints otherwise) noexcept {
    return (chosen & mask) | without(otherwise, mask);
}
inline Floats operator&(Floats a, Ints mask) noexcept {
    return withBits(bitsOf(a) & mask);
}
inline Floats operator^(Floats a, Ints bits) noexcept {
    return withBits(bitsOf(a) ^ bits);
}
inline Ints signOf(Floats a) noexcept {
    return bitsOf(a) & each<0x80000000>();
}

struct Quats {
    Floats x, y, z, w;
};

inline Floats dot(const Quats& a, const Quats& b) noexcept {
    return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

inline Quats product(const Quats& a, const Quats& b) noexcept {
    return {(a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y), (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
            (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x), (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z)};
}

inline Quats normalized(const Quats& q) noexcept {
    const Floats factor = eachFloat(1) / squareRoot(dot(q, q));
    return {q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

inline Quats weightedSum(const Quats& a, Floats ofA, const Quats& b, Floats ofB) noexcept {
    return {a.x * ofA + b.x * ofB, a.y * ofA + b.y * ofB, a.z * ofA + b.z * ofB, a.w * ofA + b.w * ofB};
}

inline Quats transposed(const Quats& q) noexcept {
    const Floats xzLow = interleaveLow(q.x, q.z);
    const Floats ywLow = interleaveLow(q.y, q.w);
    const Floats xzHigh = interleaveHigh(q.x, q.z);
    const Floats ywHigh = interleaveHigh(q.y, q.w);
    return {interleaveLow(xzLow, ywLow), interleaveHigh(xzLow, ywLow), interleaveLow(xzHigh, ywHigh),
            interleaveHigh(xzHigh, ywHigh)};
}

/// Four floats for each lane, from the address that `placeOf` gives for it.
template <typename PlaceOf>
inline Quats gather(const PlaceOf& placeOf) noexcept {
    return transposed({loadGroups(placeOf(0), placeOf(inLastGroup(0))), loadGroups(placeOf(1), placeOf(inLastGroup(1))),
                       loadGroups(placeOf(2), placeOf(inLastGroup(2))),
                       loadGroups(placeOf(3), placeOf(inLastGroup(3)))});
}

/// The first lane is written last.
template <typename PlaceOf>
inline void scatter(const Quats& quats, const PlaceOf& placeOf) noexcept {
    const Quats rows = transposed(quats);
    storeGroups(placeOf(3), placeOf(inLastGroup(3)), rows.w);
    storeGroups(placeOf(2), placeOf(inLastGroup(2)), rows.z);
    storeGroups(placeOf(1), placeOf(inLastGroup(1)), rows.y);
    storeGroups(placeOf(0), placeOf(inLastGroup(0)), rows.x);
}

/// Lanes at the two frames around a playhead.
struct Samples {
    Floats from, to;
};

/// The first steps of blendRodrigues. Each rotation is scaled by the other's length, so that both have the same.
struct TurnPairs {
    Quats from, to;
    Floats fromFactor, toFactor, cosine;

    /// `share` is that of `to`.
    Quats mixed(Floats share) const noexcept {
        return weightedSum(from, fromFactor * (eachFloat(1) - share), to, (toFactor * share) ^ signOf(cosine));
    }
};

inline TurnPairs turnsOfRodrigues(const Samples& x, const Samples& y, const Samples& z) noexcept {
    const Floats half = eachFloat(0.5F);
    const Floats fromHalf = half * (x.from * x.from + y.from * y.from + z.from * z.from);
    const Floats toHalf = half * (x.to * x.to + y.to * y.to + z.to * z.to);
    const Quats from{x.from, y.from, z.from, half - fromHalf};
    const Quats to{x.to, y.to, z.to, half - toHalf};
    return {from, to, half + toHalf, half + fromHalf, dot(from, to)};
}
