// From a time to a rig's values. The loops are plain, and shaped for the compiler to vectorize.
#include "cutout_data.h"

#include <algorithm>

namespace posepress::runtime::format::cutout {
namespace {

/// Newton's method, kept inside a bracket because editors allow vertical tangents.
float ease(const Shape& shape, float time) noexcept {
    const float linear = 3 * shape.x1;
    const float square = 3 * (shape.x2 - 2 * shape.x1);
    const float cube = 1 - linear - square;
    float t = time, low = 0, high = 1;
    for (int round = 0; round < 32; ++round) {
        const float excess = ((cube * t + square) * t + linear) * t - time;
        if (excess == 0)
            break;
        (excess > 0 ? high : low) = t;
        const float guess = t - excess / ((3 * cube * t + 2 * square) * t + linear);
        const float next = guess >= low && guess <= high ? guess : (low + high) / 2;
        const bool hasSettled = std::abs(next - t) < 1e-6F;
        t = next;
        if (hasSettled)
            break;
    }
    const float rest = 1 - t;
    return t * (3 * rest * (rest * shape.y1 + t * shape.y2) + t * t);
}

void fillBlends(float blend, std::size_t count, float* blends) noexcept {
    for (std::size_t block = 0; block < count; block += blockValues) {
        for (std::size_t i = 0; i < blockValues; ++i)
            blends[block + i] = blend;
    }
}

/// All channels of a lane follow its one curve.
void spreadBlends(const float* curves, const std::uint16_t* indices, const GroupLayout& layout, std::size_t count,
                  float* blends) noexcept {
    fillBlends(0, count, blends);
    for (std::size_t channel = 0; channel < count; channel += layout.stride) {
        const std::size_t laneCount = std::min<std::size_t>(layout.laneCount, count - channel);
        for (std::size_t lane = 0; lane < laneCount; ++lane)
            blends[channel + lane] = curves[indices[lane]];
    }
}

void mixFloats(const float* __restrict from, const float* __restrict to, const float* __restrict blends,
               std::size_t count, float* __restrict values) noexcept {
    for (std::size_t i = 0; i < count / blockValues * blockValues; ++i)
        values[i] = from[i] + (to[i] - from[i]) * blends[i];
}

void mixCodes(const std::uint16_t* __restrict from, const std::uint16_t* __restrict to, const float* __restrict blends,
              const float* __restrict bases, const float* __restrict steps, std::size_t count,
              float* __restrict values) noexcept {
    for (std::size_t i = 0; i < count / blockValues * blockValues; ++i) {
        const float start = from[i];
        values[i] = bases[i] + steps[i] * (start + (static_cast<float>(to[i]) - start) * blends[i]);
    }
}

void mixGroup(const GroupKeys& keys, std::size_t fromPose, std::size_t toPose, const float* blends,
              float* values) noexcept {
    const std::size_t count = keys.movingCount;
    if (keys.codes != nullptr)
        mixCodes(keys.codes + fromPose * count, keys.codes + toPose * count, blends, keys.bases, keys.steps, count,
                 values);
    else if (keys.floats != nullptr)
        mixFloats(keys.floats + fromPose * count, keys.floats + toPose * count, blends, count, values);
}

/// What is not a number gives `lowest`.
int roundLevel(float value, float lowest) noexcept {
    const float above = value > lowest ? value : lowest;
    return static_cast<int>((above < 255 ? above : 255) + 255.5F) - 255;
}

void sampleKeyPoses(const AnimationData& animation, Playhead playhead, const PoseMemory& pose) noexcept {
    const RigData& rig = *animation.rig;
    const std::uint32_t last = animation.poseCount - 1;
    const std::uint32_t from = std::min(playhead.frame, last);
    const std::uint32_t to = std::min(from + 1, last);
    const KeyPose& key = animation.poses[from];
    float* blends = pose.scratch;
    float* curves = pose.scratch + rig.valueCount;

    curves[stepCurve] = 0;
    curves[linearCurve] = playhead.blend > 0 ? std::min(playhead.blend, 1.0F) : 0;
    for (std::uint32_t shape = key.firstShape; shape < animation.poses[from + 1].firstShape; ++shape)
        curves[firstTween + shape - key.firstShape] = ease(animation.shapes[shape], curves[linearCurve]);
    for (std::uint32_t group = 0; group < groupCount; ++group) {
        const GroupLayout& layout = rig.groups[group];
        const std::uint32_t count = animation.groups[group].movingCount;
        if (key.curves[group] < curvePerLane)
            fillBlends(curves[key.curves[group]], count, blends + layout.first);
        else
            spreadBlends(curves, animation.curveIndices + (key.curves[group] - curvePerLane), layout, count,
                         blends + layout.first);
    }

    for (std::uint32_t group = 0; group < groupCount; ++group) {
        const GroupLayout& layout = rig.groups[group];
        const GroupKeys& keys = animation.groups[group];
        float* values = pose.values + layout.first;
        mixGroup(keys, from, to, blends + layout.first, values);
        if (group != Colours)
            std::copy(keys.bases + keys.movingCount, keys.bases + layout.size, values + keys.movingCount);
    }
    std::fill_n(pose.frame.offsets, rig.offsetCount, 0.0F);
}

} // namespace

Playhead locate(const AnimationData& animation, double seconds, Playback playback) noexcept {
    const std::uint32_t last = animation.poseCount - 1;
    const float* frames = animation.frames;
    const double end = frames[last];
    double position = seconds * animation.framesPerSecond;
    if (playback == Playback::Loop && !(position >= 0 && position < end) && last > 0)
        position -= std::floor(position / end) * end;
    if (!(position > 0))
        return {};

    // Callers often hold time as a float. A hair short of a key pose would show the image before it.
    const double reach = position + 1e-6 + position * 0x1p-23;
    if (reach >= end)
        return {playback == Playback::Loop ? 0 : last, 0};
    // Without branches, which a crowd at many different times would mispredict.
    std::uint32_t pose = 0;
    for (std::uint32_t count = last; count > 1; count -= count / 2)
        pose += frames[pose + count / 2] <= reach ? count / 2 : 0;
    const double past = position - frames[pose];
    return {pose, past <= reach - position ? 0 : static_cast<float>(past / (frames[pose + 1] - frames[pose]))};
}

void sampleAnimation(const AnimationData& animation, Playhead playhead, const PoseMemory& pose) noexcept {
    const RigData& rig = *animation.rig;
    (animation.baked.runs != nullptr ? sampleBaked : sampleKeyPoses)(animation, playhead, pose);
    const KeyPose& key = animation.poses[std::min(playhead.frame, animation.poseCount - 1)];
    const std::uint16_t* slotRow = animation.slotRows + std::size_t{key.slotRow} * 2 * rig.slotCount;
    std::copy_n(animation.stillColours, rig.slotCount, pose.frame.colours);
    std::copy_n(slotRow, 2 * rig.slotCount, pose.frame.slotRow);
    if (rig.skinCount > 0) {
        std::copy_n(slotRow, rig.slotCount, pose.frame.displays);
        showDisplays(rig, pose.frame);
    }
    roundColours(rig, pose.values + rig.groups[Colours].first, animation.groups[Colours].movingCount,
                 pose.frame.colours);
}

void roundColours(const RigData& rig, const float* values, std::size_t count, SlotColour* colours) noexcept {
    const std::size_t stride = rig.groups[Colours].stride;
    for (std::uint32_t channel = 0; channel * stride < count; ++channel) {
        const float* levels = values + channel * stride;
        const std::size_t slotCount = std::min<std::size_t>(rig.slotCount, count - channel * stride);
        for (std::size_t slot = 0; slot < slotCount; ++slot) {
            if (channel < 4)
                colours[slot].multiply[componentOf(channel)] = static_cast<std::uint8_t>(roundLevel(levels[slot], 0));
            else
                colours[slot].add[componentOf(channel)] = static_cast<std::int16_t>(roundLevel(levels[slot], -255));
        }
    }
}

} // namespace posepress::runtime::format::cutout
