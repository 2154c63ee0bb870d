// From a time to a rig's values.
#include "kernel.h"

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

/// Leaves the blend of each value in the scratch, for the groups whose lanes have curves of their own.
void spreadBlends(const AnimationData& animation, Playhead playhead, float* scratch) noexcept {
    const RigData& rig = *animation.rig;
    const KeyPose& key = animation.poses[playhead.frame];
    float* curves = scratch + rig.valueCount;
    curves[stepCurve] = 0;
    curves[linearCurve] = playhead.blend;
    for (std::uint32_t shape = key.firstShape; shape < animation.poses[playhead.frame + 1].firstShape; ++shape)
        curves[firstTween + shape - key.firstShape] = ease(animation.shapes[shape], playhead.blend);
    for (std::uint32_t group = 0; group < groupCount; ++group) {
        if (key.curves[group] < curvePerLane)
            continue;
        const GroupLayout& layout = rig.groups[group];
        const std::size_t count = animation.groups[group].movingCount;
        const std::uint16_t* indices = animation.curveIndices + (key.curves[group] - curvePerLane);
        float* blends = scratch + layout.first;
        std::fill_n(blends, count, 0.0F);
        // All channels of a lane follow its one curve.
        for (std::size_t channel = 0; channel < count; channel += layout.stride) {
            for (std::size_t lane = 0; lane < std::min<std::size_t>(layout.laneCount, count - channel); ++lane)
                blends[channel + lane] = curves[indices[lane]];
        }
    }
}

/// With few branches, which a crowd at many different times would mispredict.
std::uint32_t searchKeyPose(const float* frames, std::uint32_t count, float frame) noexcept {
    std::uint32_t pose = 0;
    for (; count > searchWindow; count -= count / 2)
        pose += frames[pose + count / 2] <= frame ? count / 2 : 0;
    const float* window = frames + pose + 1;
    for (std::uint32_t place = 0; place < searchWindow; ++place)
        pose += window[place] <= frame ? 1 : 0;
    return pose;
}

/// What is not a number gives `lowest`.
int roundLevel(float value, float lowest) noexcept {
    const float above = value > lowest ? value : lowest;
    return static_cast<int>((above < 255 ? above : 255) + 255.5F) - 255;
}

} // namespace

Playhead locate(const AnimationData& animation, double seconds, Playback playback, std::uint32_t hint) noexcept {
    const std::uint32_t last = animation.poseCount - 1;
    const float* frames = animation.frames;
    const double end = frames[last];
    double position = seconds * animation.framesPerSecond;
    if (playback == Playback::Loop && !(position >= 0 && position < end) && last > 0)
        position -= std::floor(position / end) * end;
    if (!(position > 0))
        return {};

    // Callers often hold time as a float. A hair short of a key pose would show the image before it.
    const double slack = 1e-6 + position * 0x1p-23;
    const auto reach = static_cast<float>(std::min(position + slack, end));
    if (reach >= end)
        return {playback == Playback::Loop ? 0 : last, 0};
    const bool isNearHint = hint < last && frames[hint] <= reach && reach < frames[hint + 2];
    const std::uint32_t pose =
        isNearHint ? hint + (frames[hint + 1] <= reach ? 1 : 0) : searchKeyPose(frames, last, reach);
    const double past = position - frames[pose];
    return {pose, past <= slack ? 0 : std::min(static_cast<float>(past / (frames[pose + 1] - frames[pose])), 1.0F)};
}

void sampleValues(const AnimationData& animation, Playhead playhead, const PoseMemory& pose) noexcept {
    if (animation.baked.runs != nullptr)
        return sampleBaked(animation, playhead, pose);
    const RigData& rig = *animation.rig;
    const KeyPose& key = animation.poses[playhead.frame];
    if ((key.curves[Angles] | key.curves[Scales] | key.curves[Positions] | key.curves[Colours]) >= curvePerLane)
        spreadBlends(animation, playhead, pose.scratch);
    std::fill_n(pose.frame.offsets, rig.offsetCount, 0.0F);
    kernelFor(Decoder::Fastest).mixKeyPoses(animation, playhead, pose);
}

void sampleSlots(const AnimationData& animation, std::uint32_t keyPose, const PoseMemory& pose) noexcept {
    const RigData& rig = *animation.rig;
    const std::uint16_t* slotRow = animation.slotRowAt(keyPose);
    std::copy_n(animation.stillColours, rig.slotCount, pose.frame.colours);
    std::copy_n(slotRow, 2 * rig.slotCount, pose.frame.slotRow);
    if (rig.skinCount > 0) {
        std::copy_n(slotRow, rig.slotCount, pose.frame.displays);
        showDisplays(rig, pose.frame);
    }
    if (const std::uint32_t count = animation.groups[Colours].movingCount; count > 0)
        roundColours(rig, pose.values + rig.groups[Colours].first, count, pose.frame.colours);
}

void sampleAnimation(const AnimationData& animation, Playhead playhead, const PoseMemory& pose) noexcept {
    playhead = {std::min(playhead.frame, animation.poseCount - 1),
                playhead.blend > 0 ? std::min(playhead.blend, 1.0F) : 0};
    sampleValues(animation, playhead, pose);
    sampleSlots(animation, playhead.frame, pose);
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
