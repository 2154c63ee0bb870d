#include "adaptive_tracks.h"

namespace posepress::runtime::format {
namespace {

/// The place of a bone in a list, or `count`.
std::size_t findBone(const std::uint8_t* bones, std::size_t count, std::uint32_t bone) noexcept {
    return static_cast<std::size_t>(std::find(bones, bones + count, bone) - bones);
}

/// A list of bones, then each component for all of them.
template <typename Component>
void readStill(const std::uint8_t* bones, std::size_t count, std::uint32_t bone, Quat& rotation) noexcept {
    const std::size_t index = findBone(bones, count, bone);
    const auto component = [&](std::size_t which) {
        return static_cast<float>(load<Component>(bones + count, which * count + index));
    };
    if (index < count)
        rotation = normalized(Quat{component(0), component(1), component(2), component(3)});
}

LaneSample laneOfAxis(const Part& part, const LaneSamples& lanes, std::size_t rotation, std::size_t axis) noexcept {
    const std::uint8_t* masks = part.bytes + part.at.axisMasks + axis;
    std::size_t lane = axis == 0 ? 0 : axis == 1 ? part.header.firstYLane : part.header.firstZLane;
    for (; rotation >= groupRotations; rotation -= groupRotations, masks += 3)
        lane += countBits(*masks);
    const std::uint32_t bit = 1U << rotation;
    return (*masks & bit) != 0 ? lanes[lane + countBits(*masks & (bit - 1))] : LaneSample{0, 0};
}

/// Links may tie a bone to any lane of its part, so only a bone without lanes is spared reading them all.
void sampleBone(const Kernel& kernel, const Part& part, Playhead playhead, const ValueRange& range) noexcept {
    const PartHeader& header = part.header;
    const std::uint32_t firstPlace = range.first - header.firstValue;
    const std::uint32_t bone = firstPlace / valuesPerBone;
    auto rotation = load<Quat>(range.memory);
    readStill<std::int8_t>(part.bytes + sizeof(PartHeader), header.coarseStillCount, bone, rotation);
    readStill<std::int16_t>(part.bytes + part.at.fineStills, header.fineStillCount, bone, rotation);

    LaneSamples lanes;
    const std::size_t index = findBone(part.bytes + part.at.rotationBones, header.rotationCount, bone);
    bool hasLanes = index < header.rotationCount;
    if (hasLanes) {
        kernel.readLanes(part, playhead, lanes);
        const LaneSample x = laneOfAxis(part, lanes, index, 0);
        const LaneSample y = laneOfAxis(part, lanes, index, 1);
        const LaneSample z = laneOfAxis(part, lanes, index, 2);
        rotation = normalized(
            product(rotation, blendRodrigues({x.from, y.from, z.from}, {x.to, y.to, z.to}, ArcBlend(playhead.blend))));
    }
    std::memcpy(range.memory, &rotation, sizeof rotation);

    for (std::size_t value = 0; value < part.valueLaneCount(); ++value) {
        const std::size_t target = load<std::uint16_t>(part.bytes + part.at.valueTargets, value);
        const std::size_t place = (target & ValueTarget::placeMask) - firstPlace;
        if (place >= valuesPerBone)
            continue;
        if (!std::exchange(hasLanes, true))
            kernel.readLanes(part, playhead, lanes);
        const LaneSample lane = lanes[header.firstValueLane + value];
        addToValue(part, value, target, lane.from + (lane.to - lane.from) * playhead.blend,
                   range.memory + place * sizeof(float));
    }
}

} // namespace

void sampleAdaptiveTracks(const Kernel& kernel, const detail::AdaptiveTracks& tracks, Playhead playhead,
                          const ValueRange& range) noexcept {
    Part part{tracks.parts, load<PartHeader>(tracks.parts), tracks.firstLayout, tracks.segmentCount, tracks.frameBits};
    for (std::uint32_t left = tracks.partCount;; part = partAt(part.end(), tracks)) {
        const std::uint32_t first = part.header.firstValue;
        const std::uint32_t count = part.header.valueCount;
        if (range.contains(first) && range.contains(first + count - 1))
            kernel.samplePart(part, playhead, range.address(first));
        else if (range.first - first < count)
            sampleBone(kernel, part, playhead, range);
        if (--left == 0)
            return;
    }
}

} // namespace posepress::runtime::format
