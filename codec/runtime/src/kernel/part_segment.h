// What a LaneReader needs to know of the current version of the pack. It follows format/adaptive.h.

struct PartSegment {
    static constexpr std::uint32_t levelCount = format::levelCount;
    static constexpr std::size_t maxLanes = PartHeader::maxCount + 1;

    PartSegment(const Part& part, Playhead playhead) noexcept
        : place(findSegment(part, playhead)), unitCodes(part.bytes + part.at.knotUnits),
          knotWidthCodes_(part.bytes + part.at.knotWidths) {
        // A tier has rows if the segment has more intervals than 2^tier.
        const std::uint32_t isLonger = ((place.frames + 0x7FU) * 0x01010101U - 0x08040201U) & 0x80808080U;
        tiersWithRows_ = eachInt(isLonger - (isLonger >> 7U));
    }

    std::uint32_t rowBits(std::uint32_t tier) const noexcept { return tierRowBits(place.data, tier); }

    /// LaneCodes::width, with a byte for each tier.
    Ints detailWidths(std::size_t lane) const noexcept {
        static constexpr ByteTable thirdDrops = tableOf(dropOfCode[2], 1);
        const Ints low = laneCodes(lane);
        const Ints high = shiftLeft<13>(low) & each<0x0F030000>();
        const Ints coarse =
            shuffleBytes(lookUp(coarseWidthOfCode, high), pattern<0x03030303, 0x07070707, 0x0B0B0B0B, 0x0F0F0F0F>());
        const Ints drops = lookUp(dropOfCode, (low & each<0x0707>()) | each<0x80800800>()) |
                           lookUp(&thirdDrops, high | each<0x80008080>());
        return subtractBytesOrZero(coarse, drops) & tiersWithRows_;
    }

    /// Of a stride, with a byte for each of its batches.
    Ints knotWidths(std::size_t lane) const noexcept {
        static constexpr std::uint32_t ofBatches = 0x03020100U * (width / 2);
        static constexpr std::uint32_t places[8] = {ofBatches,
                                                    ofBatches,
                                                    ofBatches + 0x01010101,
                                                    ofBatches + 0x01010101,
                                                    ofBatches + 0x02020202,
                                                    ofBatches + 0x02020202,
                                                    ofBatches + 0x03030303,
                                                    ofBatches + 0x03030303};
        const Ints pairs = lookUp(knotWidthCodes_ + lane / 2, loadInts(places));
        return lookUp(knotWidthOfCode, (pairs & pattern<0x0F0F0F0F, 0, 0x0F0F0F0F, 0>()) |
                                           (shiftRight<4>(pairs) & pattern<0, 0x0F0F0F0F, 0, 0x0F0F0F0F>()));
    }

    Ints biasedUnitOffsets(std::size_t lane) const noexcept {
        static constexpr ByteTable offsets = tableOf(unitOffsetOfCode, 1, unitOffsetBias);
        const Ints code = laneCodes(lane) & each<0x80E0>();
        return lookUp(&offsets, shiftRight<5>(code) | shiftRight<12>(code) | each<0x80808000>());
    }

    /// detailWeight, for levels 1 to 4.
    Floats detailWeights(std::uint32_t /*firstLevel*/, const RowSpans& spans) const noexcept {
        static_assert(levelCount == 5);
        static constexpr ByteTable roundnesses = tableOf(roundnessOfShape, 64);
        static constexpr ByteTable skews = tableOf(skewOfShape, 64);
        const Ints shapes =
            shiftRight<5>(lookUp(place.data, pattern<0x80808003, 0x80808005, 0x80808007, 0x80808007>()));
        const Floats roundness = toFloats(lookUp(&roundnesses, shapes)) * eachFloat(1.0F / 64);
        const Ints leans = isGreater(eachInt(place.frames) - spans.isOdd, spans.spanEnd);
        const Floats skew =
            ((toFloats(lookUp(&skews, shapes)) * eachFloat(-1.0F / 64)) ^ shiftLeft<31>(spans.isOdd)) & leans;
        const Floats tent = smaller(spans.rise, spans.fall);
        const Floats parabola = spans.rise * spans.fall;
        return (tent + (parabola - tent) * roundness) + (parabola * (spans.rise - spans.fall)) * skew;
    }

    SegmentPlace place;
    const std::uint8_t* unitCodes;

private:
    Ints laneCodes(std::size_t lane) const noexcept {
        return loadWidened<std::uint16_t>(place.data + segmentHeaderBytes + lane * sizeof(LaneCodes));
    }

    const std::uint8_t* knotWidthCodes_;
    Ints tiersWithRows_;
};
