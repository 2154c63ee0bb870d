// From bits to lanes, for both versions of the pack.

/// Where the fields of one batch of lanes lie in four rows. Every lane has one byte for each row.
struct FieldLayout {
    /// `ends` has the bit after each field, from the byte in which its row's batch begins.
    void place(Ints widths, Ints ends) noexcept {
        plan = FieldCutter::plan(widths, ends - widths);
        store(nextBytes, withBits(shiftRight<3>(ends) & each<0x1F1F1F1F>()));
    }

    std::size_t lastGroupOffset(std::size_t row) const noexcept { return width == 4 ? 0 : nextBytes[3][row]; }
    std::size_t batchBytes(std::size_t row) const noexcept { return nextBytes[width - 1][row]; }

    FieldCutter::Plan plan;
    /// The byte in which the field after each lane's begins.
    std::uint8_t nextBytes[width][4];
};

/// Sixteen numbers as bytes, for lookUp.
struct ByteTable {
    std::uint8_t bytes[16];
};

template <typename Number, std::size_t Count>
constexpr ByteTable tableOf(const Number (&numbers)[Count], int factor, int bias = 0) noexcept {
    ByteTable table{};
    for (std::size_t index = 0; index < Count; ++index)
        table.bytes[index] =
            static_cast<std::uint8_t>(static_cast<int>(numbers[index] * static_cast<Number>(factor)) + bias);
    return table;
}

/// It makes every offset of a unit's code positive.
inline constexpr std::uint32_t unitOffsetBias = 32;

/// For four levels in each group: the row whose span a frame lies in, as detailWeight has it.
struct RowSpans {
    Ints isOdd, spanEnd;
    Floats perHalf, fallFrames, rise, fall;
};

/// Reads a segment's lanes in order, all at one playhead. The last batch is filled up with meaningless lanes.
///
/// Each step is a short loop over many batches. One long chain of work per batch would leave the processor waiting.
/// `Segment` is what the versions differ in: its `place`, its codes, and the shape of its details.
template <typename Segment>
class LaneReader {
public:
    /// What a call may take. All calls but the last must take whole strides.
    static constexpr std::size_t maxLanes = Segment::maxLanes;
    static constexpr std::size_t strideLanes = 4 * width;

    explicit LaneReader(const Segment& segment) noexcept : segment_(segment), knotPhase_(each<0>()) {
        findRows();
        findWeights();
    }

    /// `from` and `to` need room for whole batches.
    void read(std::size_t laneCount, float* from, float* to) noexcept {
        FieldLayout details[maxLanes / width];
        FieldLayout knots[maxLanes / strideLanes];
        const std::size_t batchCount = batchesFor(laneCount);
        findKnotLayouts(batchCount, knots);
        findDetailLayouts(batchCount, details);
        sumDetails(batchCount, details, from, to);
        addKnots(batchCount, knots, from, to);
        lane_ += laneCount;
    }

    void skipStride() noexcept {
        FieldLayout details[4];
        FieldLayout knots;
        findKnotLayouts(4, &knots);
        findDetailLayouts(4, details);
        for (std::size_t batch = 0; batch < 4; ++batch) {
            segment_.place.firstKnots += knots.batchBytes(batch);
            segment_.place.lastKnots += knots.batchBytes(batch);
            POSEPRESS_UNROLL
            for (std::uint32_t level = 0; level < levels; ++level)
                rows_[level] += details[batch].batchBytes(tierOfLevel(level));
        }
        lane_ += strideLanes;
    }

private:
    static constexpr std::uint32_t levels = Segment::levelCount;

    /// A level that has no row for the playhead reads the first details, which is safe, and gets no weight.
    void findRows() noexcept {
        const SegmentPlace& place = segment_.place;
        std::uint32_t levelStart = 0;
        std::uint32_t phases = 0;
        POSEPRESS_UNROLL
        for (std::uint32_t step = 1; step <= levels; ++step) {
            const std::uint32_t level = levels - step;
            const std::uint32_t stride = rowStrideBits(level, segment_.rowBits(tierOfLevel(level)));
            const std::uint32_t rowCount = rowsOfLevel(level, place.frames);
            const std::uint32_t row = place.interval >> (level + 1);
            const std::uint32_t bit = (levelStart + row * stride) & (0U - static_cast<std::uint32_t>(row < rowCount));
            rows_[level] = place.details + bit / 8;
            if (level < coarseTier)
                phases |= bit % 8 << 8 * level;
            levelStart += (rowCount * stride + 7) & ~7U;
            prefetch(rows_[level], 0);
        }
        detailPhases_ = eachInt(phases);
    }

    /// The finest level's details belong to one frame each. The other levels go four to a group.
    void findWeights() noexcept {
        const SegmentPlace& place = segment_.place;
        static constexpr std::uint32_t halves[8] = {2, 4, 8, 16, 32, 64, 128, 256};
        static constexpr std::uint32_t isSecondFrame[8] = {0, 0, 0, 0, ~0U, ~0U, ~0U, ~0U};
        const Ints interval = eachInt(place.interval);
        const Ints frames = eachInt(place.frames);
        POSEPRESS_UNROLL
        for (std::uint32_t first = 1; first < levels; first += 4) {
            const Ints half = bitsOf(eachGroup(halves + first - 1));
            const Ints span = half + half;
            const Ints start = interval & (each<0>() - span);
            const Ints peak = start + half;
            const Floats end = smaller(toFloats(start + span), toFloats(frames));
            RowSpans spans;
            spans.isOdd = isGreater(interval & span, each<0>());
            spans.spanEnd = start + span;
            spans.perHalf = withBits(each<0x7F000000>() - bitsOf(toFloats(half)));
            spans.fallFrames = end - smaller(toFloats(peak), end - eachFloat(1));
            POSEPRESS_UNROLL
            for (std::size_t lane = 0; lane < 8; lane += width) {
                const Ints frame =
                    eachInt(place.from) + (eachInt(place.to - place.from) & loadInts(isSecondFrame + lane));
                spans.rise = toFloats(frame - start) * spans.perHalf;
                spans.fall = (end - toFloats(frame)) / spans.fallFrames;
                storeGroups(&weights_[lane / 4][first], &weights_[1][first],
                            segment_.detailWeights(first, spans) & isGreater(frames, peak));
            }
        }
        POSEPRESS_UNROLL
        for (std::size_t which = 0; which < 2; ++which) {
            const std::uint32_t frame = which == 0 ? place.from : place.to;
            weights_[which][0] =
                static_cast<float>(static_cast<std::int32_t>(frame & static_cast<std::uint32_t>(frame < place.frames)));
            lastKnotShares_[which] = static_cast<float>(static_cast<std::int32_t>(frame)) /
                                     static_cast<float>(static_cast<std::int32_t>(place.frames));
        }
    }

    /// One layout serves a stride, with each of its batches as a row.
    void findKnotLayouts(std::size_t batchCount, FieldLayout* layouts) noexcept {
        const Ints sevens = each<0x07070707>();
        for (std::size_t lane = lane_; lane < lane_ + batchCount * width; lane += strideLanes, ++layouts) {
            const Ints widths = segment_.knotWidths(lane);
            const Ints sums = runningSums(widths);
            const Ints spareBits = eachOfLastLane(sums) & sevens;
            Ints after = spareBits + knotPhase_;
            after = after + shiftLeft<8>(after);
            after = after + shiftLeft<16>(after);
            layouts->place(widths, sums + ((after - spareBits) & sevens));
            knotPhase_ = shiftRight<24>(after & sevens);
        }
    }

    /// Each tier is a row. The widths of a batch add up within a byte.
    void findDetailLayouts(std::size_t batchCount, FieldLayout* layouts) noexcept {
        for (std::size_t batch = 0; batch < batchCount; ++batch) {
            const Ints widths = segment_.detailWidths(lane_ + batch * width);
            const Ints sums = runningSums(widths);
            layouts[batch].place(widths, sums + detailPhases_);
            detailPhases_ = (detailPhases_ + eachOfLastLane(sums)) & each<0x07070707>();
        }
    }

    void sumDetails(std::size_t batchCount, const FieldLayout* layouts, float* from, float* to) noexcept {
        Samples weights[levels];
        POSEPRESS_UNROLL
        for (std::uint32_t level = 0; level < levels; ++level)
            weights[level] = {eachFloat(weights_[0][level]), eachFloat(weights_[1][level])};
        for (std::size_t batch = 0; batch < batchCount; ++batch) {
            const FieldLayout& layout = layouts[batch];
            const FieldCutter coarse(layout.plan, coarseTier);
            Samples sum{};
            POSEPRESS_UNROLL
            for (std::uint32_t step = 1; step <= levels; ++step) {
                const std::uint32_t level = levels - step;
                const std::uint8_t* row = rows_[level];
                const std::uint8_t* lastGroup = row + layout.lastGroupOffset(tierOfLevel(level));
                const Floats detail = level >= coarseTier ? coarse.read(row, lastGroup)
                                                          : FieldCutter(layout.plan, level).read(row, lastGroup);
                rows_[level] += layout.batchBytes(tierOfLevel(level));
                const Samples part{detail * weights[level].from, detail * weights[level].to};
                sum = step == 1 ? part : Samples{sum.from + part.from, sum.to + part.to};
            }
            store(from + batch * width, sum.from);
            store(to + batch * width, sum.to);
        }
    }

    /// Turns sums of details into lanes.
    void addKnots(std::size_t batchCount, const FieldLayout* layouts, float* from, float* to) noexcept {
        SegmentPlace& place = segment_.place;
        const Samples ofLast{eachFloat(lastKnotShares_[0]), eachFloat(lastKnotShares_[1])};
        const Samples ofFirst{eachFloat(1) - ofLast.from, eachFloat(1) - ofLast.to};
        for (std::size_t done = 0;; ++layouts) {
            POSEPRESS_UNROLL
            for (std::size_t row = 0; row < 4; ++row) {
                const FieldCutter cutter(layouts->plan, row);
                const Floats first = cutter.read(place.firstKnots, place.firstKnots + layouts->lastGroupOffset(row));
                const Floats last = cutter.read(place.lastKnots, place.lastKnots + layouts->lastGroupOffset(row));
                place.firstKnots += layouts->batchBytes(row);
                place.lastKnots += layouts->batchBytes(row);

                const Ints codes = loadWidened<std::uint8_t>(segment_.unitCodes + lane_ + done);
                const Floats knotUnits = withBits(shiftLeft<unitCodeShift>(codes) + each<unitBias>());
                const Floats detailUnits =
                    withBits(shiftLeft<unitCodeShift>(codes + segment_.biasedUnitOffsets(lane_ + done)) +
                             each<unitBias - (unitOffsetBias << unitCodeShift)>());
                store(from + done,
                      (first * ofFirst.from + last * ofLast.from) * knotUnits + loadFloats(from + done) * detailUnits);
                store(to + done,
                      (first * ofFirst.to + last * ofLast.to) * knotUnits + loadFloats(to + done) * detailUnits);
                done += width;
                if (done == batchCount * width)
                    return;
            }
        }
    }

    Segment segment_;
    std::size_t lane_ = 0;
    /// The bit within its byte at which the next batch begins: for each tier, and for the knots.
    Ints detailPhases_, knotPhase_;
    /// For each level, the byte in which the next batch begins.
    const std::uint8_t* rows_[levels];
    /// Of each level, at the two frames around the playhead.
    float weights_[2][9];
    float lastKnotShares_[2];
};
