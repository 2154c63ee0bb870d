// The adaptive codec as version 1 of the pack has it, which must decode to the same bits for ever.

/// What a LaneReader needs to know of it.
struct Version1Segment {
    static constexpr std::uint32_t levelCount = v1::levelCount;
    static constexpr std::size_t maxLanes = 128;

    Version1Segment(const detail::AdaptiveTracksV1& tracks, Playhead playhead) noexcept
        : place(v1::findSegment(tracks, playhead)), unitCodes(tracks.knotUnitCodes), knotWidths_(tracks.knotWidths),
          unitOffsets_(place.details - v1::unitRowBytes(tracks.laneCount)) {}

    std::uint32_t rowBits(std::uint32_t tier) const noexcept { return v1::tierRowBits(place.data, tier); }

    Ints detailWidths(std::size_t lane) const noexcept {
        const Ints nibbles = loadWidened<std::uint16_t>(place.data + v1::segmentHeaderBytes + 2 * lane);
        const Ints pairs = shuffleBytes(nibbles, pattern<0x80018000, 0x80058004, 0x80098008, 0x800D800C>());
        return lookUp(v1::widthOfCode, (pairs | shiftLeft<4>(pairs)) & each<0x0F0F0F0F>());
    }

    /// Those past the last lane may be any bytes, and only spoil rows that are never read.
    Ints knotWidths(std::size_t lane) const noexcept {
        return lookUp(knotWidths_ + lane / v1::batchLanes,
                      each < width == v1::batchLanes ? 0x03020100 : 0x01010000 > ());
    }

    Ints biasedUnitOffsets(std::size_t lane) const noexcept {
        static constexpr ByteTable offsets = tableOf(v1::unitOffsetOfCode, 1, unitOffsetBias);
        static constexpr std::uint32_t places[8] = {0, 0, 1, 1, 2, 2, 3, 3};
        const Ints pairs = lookUp(unitOffsets_ + lane / 2, loadInts(places));
        return lookUp(&offsets, (pairs & pattern<15, 0, 15, 0>()) | (shiftRight<4>(pairs) & pattern<0, 15, 0, 15>()) |
                                    each<0x80808000>());
    }

    Floats detailWeights(std::uint32_t firstLevel, const RowSpans& spans) const noexcept {
        // The last byte of each level's tier.
        static constexpr std::uint32_t places[8] = {5, 8, 11, 11, 11, 11, 11, 11};
        const Ints codes = shiftRight<4>(lookUp(place.data, bitsOf(eachGroup(places + firstLevel - 1)))) & each<15>();
        // A span that the segment's end cuts short would overshoot as a full parabola.
        const Floats roundness = (toFloats(codes) * eachFloat(v1::roundnessUnit)) * (spans.fallFrames * spans.perHalf);
        const Floats tent = smaller(spans.rise, spans.fall);
        return tent + (spans.rise * spans.fall - tent) * roundness;
    }

    SegmentPlace place;
    const std::uint8_t* unitCodes;

private:
    const std::uint8_t* knotWidths_;
    const std::uint8_t* unitOffsets_;
};

/// A stretch of a clip's lanes. Its size is fixed, so it slides along large rigs.
class LaneWindow {
public:
    LaneWindow(const detail::AdaptiveTracksV1& tracks, Playhead playhead) noexcept
        : reader_(Version1Segment(tracks, playhead)) {}

    /// Makes one group's lanes readable, from `first` up to `end`, and as many up to `wantedEnd` as fit.
    void cover(std::size_t first, std::size_t end, std::size_t wantedEnd) noexcept {
        if (end <= end_)
            return;
        for (; end_ + Reader::strideLanes <= first; end_ += Reader::strideLanes)
            reader_.skipStride();
        if (first < end_) {
            std::memmove(from_, from_ + count_, keptLanes * sizeof(float));
            std::memmove(to_, to_ + count_, keptLanes * sizeof(float));
        }
        count_ = std::min(wantedEnd - end_, Reader::maxLanes);
        reader_.read(count_, from_ + keptLanes, to_ + keptLanes);
        end_ += count_;
    }

    /// The batch from `lane` of a list that begins at `first`, and is zero past `count`.
    Samples samples(std::size_t first, std::size_t count, std::size_t lane) const noexcept {
        const Ints isLane = firstLanes(count - std::min(count, lane));
        const std::size_t place = keptLanes + count_ + first + lane - end_;
        return {loadFloats(from_ + place) & isLane, loadFloats(to_ + place) & isLane};
    }

private:
    using Reader = LaneReader<Version1Segment>;
    static constexpr std::size_t keptLanes = 3 * v1::Group::maxTracks;

    Reader reader_;
    /// The lanes of the last reading lie after those that are kept from the one before.
    std::size_t count_ = 0;
    std::size_t end_ = 0;
    alignas(sizeof(Floats)) float from_[keptLanes + Reader::maxLanes + v1::Group::maxTracks];
    alignas(sizeof(Floats)) float to_[keptLanes + Reader::maxLanes + v1::Group::maxTracks];
};

/// The tracks of one group that fill a batch.
struct GroupBatch {
    v1::Group group;
    const std::uint8_t* body;
    std::size_t firstTrack;

    /// Lanes past the group's tracks read harmless neighbours.
    Floats referenceComponent(std::size_t index) const noexcept {
        const std::uint8_t* high = body + 2U * group.trackCount + firstTrack;
        const std::uint8_t* low = high + group.referenceComponents() * group.trackCount - group.coarseCount;
        const Ints isCoarse = firstLanes(group.coarseCount - std::min<std::size_t>(group.coarseCount, firstTrack));
        return toFloats(
            shiftLeft<8>(loadWidened<std::int8_t>(high + index * group.trackCount)) |
            without(loadWidened<std::uint8_t>(low + index * (group.trackCount - group.coarseCount)), isCoarse));
    }
    Quats reference(std::size_t which) const noexcept {
        return {referenceComponent(4 * which), referenceComponent(4 * which + 1), referenceComponent(4 * which + 2),
                referenceComponent(4 * which + 3)};
    }
    std::size_t trackCount() const noexcept { return std::min(group.trackCount - firstTrack, width); }
    std::uint32_t target(std::size_t lane) const noexcept { return load<std::uint16_t>(body, firstTrack + lane); }
};

inline void writeRotations(const GroupBatch& batch, const Quats& rotations, const ValueRange& range) noexcept {
    Quat listed[width];
    scatter(normalized(rotations), [&listed](std::size_t lane) { return &listed[lane]; });
    for (std::size_t lane = 0; lane < batch.trackCount(); ++lane) {
        if (range.contains(batch.target(lane)))
            std::memcpy(range.address(batch.target(lane)), &listed[lane], sizeof(Quat));
    }
}

inline void writeValues(const GroupBatch& batch, Floats changes, const std::uint8_t* unitCodes,
                        const ValueRange& range) noexcept {
    float listed[width];
    store(listed, changes);
    for (std::size_t lane = 0; lane < batch.trackCount(); ++lane) {
        const std::uint32_t target = batch.target(lane);
        if (!range.contains(target))
            continue;
        float value = range.get(target) + listed[lane];
        if (batch.group.snapsToZero())
            value = snapToZero(value, zeroBandUnits * unitOfCode(unitCodes[lane]));
        range.set(target, value);
        if (batch.group.valueCount() > 1) {
            range.set(target + 1, value);
            range.set(target + 2, value);
        }
    }
}

inline void sampleMovingBatch(const GroupBatch& batch, const LaneWindow& window, std::size_t firstLane, Floats blend,
                              const std::uint8_t* unitCodes, const ValueRange& range) noexcept {
    const std::uint8_t* counts = batch.group.lanes;
    const Samples x = window.samples(firstLane, counts[0], batch.firstTrack);
    if (batch.group.kind != v1::Group::Rotations) {
        writeValues(batch, x.from + (x.to - x.from) * blend, unitCodes + firstLane + batch.firstTrack, range);
        return;
    }
    const TurnPairs turns =
        turnsOfRodrigues(x, window.samples(firstLane + counts[0], counts[1], batch.firstTrack),
                         window.samples(firstLane + counts[0] + counts[1], counts[2], batch.firstTrack));
    writeRotations(batch, product(product(batch.reference(0), turns.mixed(blend)), batch.reference(1)), range);
}

inline POSEPRESS_FLATTEN void sampleVersion1(const detail::AdaptiveTracksV1& tracks, Playhead playhead,
                                             ValueRange range) noexcept {
    constexpr std::size_t stride = LaneReader<Version1Segment>::strideLanes;
    std::optional<LaneWindow> window;
    const std::uint8_t* next = tracks.groups;
    std::size_t endLane = 0;
    for (std::uint32_t index = 0; index < tracks.groupCount; ++index) {
        GroupBatch batch{load<v1::Group>(next), next + sizeof(v1::Group), 0};
        next = batch.body + batch.group.bodyBytes();
        const std::size_t firstLane = endLane;
        endLane += batch.group.laneCount();
        if (!v1::hasTargetIn(batch.group, batch.body, range))
            continue;
        if (endLane > firstLane) {
            if (!window)
                window.emplace(tracks, playhead);
            const std::size_t wantedEnd =
                range.count > valuesPerBone ? tracks.laneCount : (endLane + stride - 1) / stride * stride;
            window->cover(firstLane, endLane, std::min<std::size_t>(wantedEnd, tracks.laneCount));
        }
        for (; batch.firstTrack < batch.group.trackCount; batch.firstTrack += width) {
            if (endLane > firstLane)
                sampleMovingBatch(batch, *window, firstLane, eachFloat(playhead.blend), tracks.knotUnitCodes, range);
            else
                writeRotations(batch, batch.reference(0), range);
        }
    }
}
