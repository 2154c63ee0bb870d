#include "scene_object.h"

#include "kernel.h"

#include <algorithm>

namespace posepress::runtime {

using namespace format::cutout;

namespace {

/// A rig of up to about 70 bones works on the stack, which stays in the cache. A larger one has room in its object.
constexpr std::size_t stackFloats = 4096;

/// Values and scratch, and then the values and the frame of a second pose, for fades.
std::size_t workFloats(const RigData& rig) noexcept {
    return 2 * std::size_t{rig.valueCount} + roundUp(rig.scratchCount(), blockValues) +
           FrameMemory::sizeBytes(rig) / sizeof(float);
}

PoseMemory poseMemory(const RigData& rig, void* pose, float* stack) noexcept {
    float* work = workFloats(rig) <= stackFloats
                      ? stack
                      : static_cast<float*>(pose) + FrameMemory::sizeBytes(rig) / sizeof(float);
    return {FrameMemory::at(pose, rig), work, work + rig.valueCount};
}

/// Keeping time within the duration keeps it precise, and lets an object that has ended play backwards at once.
double within(double seconds, double duration, Playback playback) noexcept {
    if (seconds >= 0 && seconds < duration)
        return seconds;
    if (playback == Playback::Loop && duration > 0)
        seconds -= std::floor(seconds / duration) * duration;
    return seconds > 0 ? std::min(seconds, duration) : 0;
}

} // namespace

std::size_t Scene::Object::poseBytesFor(const Skeleton& skeleton) noexcept {
    return skeleton.boneCount() * (sizeof(Matrix) + sizeof(Transform)) + skeleton.morphCount() * sizeof(float);
}

std::size_t Scene::Object::poseBytesFor(const RigData& rig) noexcept {
    return FrameMemory::sizeBytes(rig) + (workFloats(rig) <= stackFloats ? 0 : workFloats(rig) * sizeof(float));
}

Playhead Scene::Object::moveRigOn(double elapsedSeconds) noexcept {
    const double reached = seconds + elapsedSeconds * speed;
    if (animation->eventCount > 0) {
        passedFromSeconds = seconds;
        passedToSeconds = reached;
    }
    seconds = within(reached, animation->durationSeconds, playback);
    const Playhead playhead = locate(*animation, seconds, playback, keyPose);
    keyPose = playhead.frame;
    return playhead;
}

void Scene::Object::animate(double elapsedSeconds) noexcept {
    if (animation != nullptr) {
        const Playhead playhead = moveRigOn(elapsedSeconds);
        shownRow = nullptr;
        alignas(64) float stack[stackFloats];
        const PoseMemory memory = poseMemory(*rig, pose, stack);
        if (fadeCount > 0)
            moveFadesOn(elapsedSeconds);
        if (fadeCount > 0)
            sampleFades(memory);
        else
            sampleAnimation(*animation, playhead, memory);
        format::kernelFor(Decoder::Fastest).solveRig(*rig, memory.values, memory.scratch, memory.frame.bones);
    } else if (clip != nullptr) {
        seconds = within(seconds + elapsedSeconds * speed, clip->durationSeconds(), playback);
        const Playhead playhead = clip->locate(seconds, playback);
        clip->samplePose(playhead, transforms());
        clip->sampleWeights(playhead, weights());
        skeleton->localToWorld(transforms(), matrices());
    }
}

void Scene::Object::startFade(double fadeSeconds) noexcept {
    if (fadeCount == maxFades)
        std::copy(fades + 1, fades + fadeCount--, fades);
    fades[fadeCount++] = {animation, seconds, 0, static_cast<float>(1 / std::max(fadeSeconds, 1e-9)), playback};
}

/// Fades take real time, whatever the speed. One that is over ends all before it.
void Scene::Object::moveFadesOn(double elapsedSeconds) noexcept {
    std::uint8_t keptCount = 0;
    for (std::uint8_t index = 0; index < fadeCount; ++index) {
        Fade fade = fades[index];
        fade.seconds = within(fade.seconds + elapsedSeconds * speed, fade.animation->durationSeconds, fade.playback);
        fade.share += static_cast<float>(std::min(std::abs(elapsedSeconds) * fade.sharePerSecond, 1.0));
        fades[keptCount] = fade;
        keptCount = fade.share < 1 ? static_cast<std::uint8_t>(keptCount + 1) : std::uint8_t{0};
    }
    fadeCount = keptCount;
}

void Scene::Object::sampleFades(const PoseMemory& memory) const noexcept {
    const auto sample = [](const Fade& played, const PoseMemory& into) {
        sampleAnimation(*played.animation, locate(*played.animation, played.seconds, played.playback), into);
    };
    float* values = memory.scratch + roundUp(rig->scratchCount(), blockValues);
    PoseMemory later{FrameMemory::at(values + rig->valueCount, *rig), values, memory.scratch};
    later.frame.wardrobe = memory.frame.wardrobe;
    sample(fades[0], memory);
    for (std::size_t index = 1; index <= fadeCount; ++index) {
        sample(index < fadeCount ? fades[index] : Fade{animation, seconds, 0, 0, playback}, later);
        blendPoses(*rig, memory, later, fades[index - 1].share);
    }
}

void Scene::Object::holdRigPose(const float* values) noexcept {
    animation = nullptr;
    fadeCount = 0;
    alignas(64) float stack[stackFloats];
    const PoseMemory memory = poseMemory(*rig, pose, stack);
    format::kernelFor(Decoder::Fastest).solveRig(*rig, values, memory.scratch, memory.frame.bones);
}

bool Scene::Object::hasBone(std::int32_t bone) const noexcept {
    const std::uint32_t boneCount = rig != nullptr ? rig->boneCount : skeleton != nullptr ? skeleton->boneCount() : 0;
    return bone == notFound || static_cast<std::uint32_t>(bone) < boneCount;
}

Matrix Scene::Object::worldOf(const Marker& place) const noexcept {
    Matrix result = place.offset;
    if (place.bone != notFound)
        result = multiply(
            rig != nullptr ? fromPlane(FrameMemory::at(pose, *rig).bones[place.bone]) : matrices()[place.bone], result);
    result = multiply(world, result);
    if (place.kind == MarkerKind::Tracking)
        std::copy_n(place.offset.m, 12, result.m);
    return result;
}

} // namespace posepress::runtime
