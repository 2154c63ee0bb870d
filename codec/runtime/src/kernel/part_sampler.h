// From a part's lanes to its bones or weights.

inline Samples loadSamples(const LaneSample* lanes) noexcept {
    const Floats low = loadGroups(lanes, lanes + 4);
    const Floats high = loadGroups(lanes + 2, lanes + 6);
    return {evenLanes(low, high), oddLanes(low, high)};
}

/// The bits for the batch from `first`, in a list that has a byte for each eight, `stride` bytes apart.
inline std::uint32_t maskOfBatch(const std::uint8_t* masks, std::size_t first, std::size_t stride) noexcept {
    return std::uint32_t{masks[first / 8 * stride]} >> (first / width * width % 8) & ((1U << width) - 1);
}

/// Gives each lane its place by its number, with zeros for those that are not stored.
inline void readStoredLanes(const Part& part, Playhead playhead, LaneSample* lanes) noexcept {
    alignas(sizeof(Floats)) float from[PartHeader::maxCount + 1 + width];
    alignas(sizeof(Floats)) float to[PartHeader::maxCount + 1 + width];
    if (part.header.storedCount > 0)
        LaneReader(PartSegment(part, playhead)).read(part.header.storedCount, from, to);
    std::size_t next = 0;
    for (const std::uint8_t *masks = part.bytes + part.at.storedMasks, *end = part.bytes + part.at.knotUnits;
         masks != end; ++masks) {
        POSEPRESS_UNROLL
        for (std::size_t first = 0; first < 8; first += width, lanes += width) {
            const std::uint32_t mask = maskOfBatch(masks, first, 1);
            const Spread spread(mask);
            const Samples batch{spread(loadFloats(from + next)), spread(loadFloats(to + next))};
            next += Spread::countOf(mask);
            storeGroups(lanes, lanes + 4, interleaveLow(batch.from, batch.to));
            storeGroups(lanes + 2, lanes + 6, interleaveHigh(batch.from, batch.to));
        }
    }
    // What a last batch reads past the lanes must not be slow to multiply, or trap.
    store(lanes, eachFloat(0));
    store(lanes + width / 2, eachFloat(0));
}

inline void applyLinks(const Part& part, LaneSample* lanes) noexcept {
    const std::uint8_t* links = part.bytes + part.at.links;
    const std::size_t count = part.header.linkCount;
    alignas(sizeof(Floats)) float factors[PartHeader::maxCount + 1];
    for (std::size_t first = 0; first < count; first += width)
        store(factors + first, toFloats(loadInts(links + first * sizeof(Link)) & each<0xFFFF0000>()) *
                                   eachFloat(Link::factorUnit * 0x1p-16F));
    POSEPRESS_UNROLL_BY_FOUR
    for (std::size_t index = 0; index < count; ++index, links += sizeof(Link))
        addScaled(lanes[links[offsetof(Link, lane)]], lanes[links[offsetof(Link, sourceLane)]], factors[index]);
}

inline POSEPRESS_FLATTEN void readLanes(const Part& part, Playhead playhead, LaneSamples& lanes) noexcept {
    readStoredLanes(part, playhead, lanes);
    applyLinks(part, lanes);
}

/// Where the rotations of a list of bones lie. Lanes past the last stand for the first of their batch again, and are
/// written before it, so that a short batch needs no branches.
class RotationPlaces {
public:
    struct Batch {
        std::uint8_t* firstBone;
        const std::uint32_t* offsets;

        std::uint8_t* operator()(std::size_t lane) const noexcept { return firstBone + offsets[lane]; }
    };

    RotationPlaces(const std::uint8_t* bones, std::size_t count) noexcept {
        static_assert(sizeof(Transform) == 32 + 8);
        for (std::size_t first = 0; first < count; first += width) {
            const Ints numbers = loadWidened<std::uint8_t>(bones + first);
            store(offsets_ + first, withBits(shiftLeft<5>(numbers) + shiftLeft<3>(numbers)));
        }
        store(offsets_ + count, withBits(eachInt(bones[count / width * width] * std::uint32_t{sizeof(Transform)})));
    }

    Batch from(std::size_t first, std::uint8_t* firstBone) const noexcept { return {firstBone, offsets_ + first}; }

private:
    std::uint32_t offsets_[PartHeader::maxCount + width];
};

/// A list of bones, then each component for all of them.
template <typename Component>
inline void writeStills(const std::uint8_t* bones, std::size_t count, std::uint8_t* firstBone) noexcept {
    const std::size_t stride = count * sizeof(Component);
    const RotationPlaces places(bones, count);
    for (std::size_t first = 0; first < count; first += width) {
        const std::uint8_t* x = bones + count + first * sizeof(Component);
        const Quats stored{toFloats(loadWidened<Component>(x)), toFloats(loadWidened<Component>(x + stride)),
                           toFloats(loadWidened<Component>(x + 2 * stride)),
                           toFloats(loadWidened<Component>(x + 3 * stride))};
        scatter(normalized(stored), places.from(first, firstBone));
    }
}

inline Samples takeAxis(const LaneSample*& next, std::uint32_t mask) noexcept {
    const Samples listed = loadSamples(next);
    const Spread spread(mask);
    next += Spread::countOf(mask);
    return {spread(listed.from), spread(listed.to)};
}

inline Floats gapOf(const TurnPairs& turns) noexcept {
    return eachFloat(1) - (turns.cosine ^ signOf(turns.cosine)) / (turns.toFactor * turns.fromFactor);
}

/// ArcBlend::share.
inline Floats shareOnArc(Floats gap, const ArcBlend& arc) noexcept {
    const Floats square = gap * gap;
    const Floats low = eachFloat(arc.terms[0]) + eachFloat(arc.terms[1]) * gap;
    const Floats middle = eachFloat(arc.terms[2]) + eachFloat(arc.terms[3]) * gap;
    const Floats high = eachFloat(arc.terms[4]) + eachFloat(arc.terms[5]) * gap;
    return eachFloat(arc.blend) + gap * ((low + square * middle) + (square * square) * high);
}

/// In short loops, since a batch's divisions and square root in one chain would leave the processor waiting.
inline void writeRotations(const Part& part, const LaneSample* lanes, const ArcBlend& arc,
                           std::uint8_t* firstBone) noexcept {
    const std::size_t count = part.header.rotationCount;
    const std::uint8_t* masks = part.bytes + part.at.axisMasks;
    const RotationPlaces places(part.bytes + part.at.rotationBones, count);
    const LaneSample* next[3] = {lanes, lanes + part.header.firstYLane, lanes + part.header.firstZLane};
    // So many at a time keep the stack small.
    constexpr std::size_t mostRotations = 64;
    struct {
        TurnPairs pairs;
        Floats gap;
    } turns[mostRotations / width];
    for (std::size_t start = 0; start < count; start += mostRotations) {
        const std::size_t end = std::min(count, start + mostRotations);
        auto* turn = turns;
        for (std::size_t first = start; first < end; first += width, ++turn) {
            turn->pairs = turnsOfRodrigues(takeAxis(next[0], maskOfBatch(masks, first, 3)),
                                           takeAxis(next[1], maskOfBatch(masks + 1, first, 3)),
                                           takeAxis(next[2], maskOfBatch(masks + 2, first, 3)));
            turn->gap = gapOf(turn->pairs);
        }
        for (auto* each = turns; each != turn; ++each)
            each->pairs.from = each->pairs.mixed(shareOnArc(each->gap, arc));
        turn = turns;
        for (std::size_t first = start; first < end; first += width, ++turn) {
            const RotationPlaces::Batch batch = places.from(first, firstBone);
            scatter(normalized(product(gather(batch), turn->pairs.from)), batch);
        }
    }
}

inline void writeValues(const Part& part, const LaneSample* lanes, float blend, std::uint8_t* values) noexcept {
    const std::size_t count = part.valueLaneCount();
    alignas(sizeof(Floats)) float changes[PartHeader::maxCount + 1];
    for (std::size_t first = 0; first < count; first += width) {
        const Samples batch = loadSamples(lanes + part.header.firstValueLane + first);
        store(changes + first, batch.from + (batch.to - batch.from) * eachFloat(blend));
    }
    const std::uint8_t* targets = part.bytes + part.at.valueTargets;
    POSEPRESS_UNROLL_BY_FOUR
    for (std::size_t index = 0; index < count; ++index) {
        const std::size_t target = load<std::uint16_t>(targets, index);
        if (target <= ValueTarget::placeMask) {
            const float value = load<float>(values, target) + changes[index];
            std::memcpy(values + target * sizeof value, &value, sizeof value);
        } else {
            addToValue(part, index, target, changes[index], values + (target & ValueTarget::placeMask) * sizeof(float));
        }
    }
}

inline POSEPRESS_FLATTEN void samplePart(const Part& part, Playhead playhead, std::uint8_t* values) noexcept {
    const ArcBlend arc(playhead.blend);
    LaneSamples lanes;
    readLanes(part, playhead, lanes);
    // Stills come here so that the links' narrow stores have landed before vectors are loaded from them.
    writeStills<std::int8_t>(part.bytes + sizeof(PartHeader), part.header.coarseStillCount, values);
    writeStills<std::int16_t>(part.bytes + part.at.fineStills, part.header.fineStillCount, values);
    writeRotations(part, lanes, arc, values);
    writeValues(part, lanes, playhead.blend, values);
}
