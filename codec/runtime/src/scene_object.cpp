#include "scene_object.h"

#include <algorithm>

namespace posepress::runtime {

using namespace format::cutout;

namespace {

/// A rig of up to about 70 bones works on the stack, which stays in the cache. A larger one has room in its object.
constexpr std::size_t stackFloats = 2560;

std::size_t workFloats(const RigData& rig) noexcept {
    return std::size_t{rig.valueCount} + rig.scratchCount();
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

void Scene::Object::animate(double elapsedSeconds) noexcept {
    if (animation != nullptr) {
        const double duration = double{animation->frames[animation->poseCount - 1]} / animation->framesPerSecond;
        seconds = within(seconds + elapsedSeconds * speed, duration, playback);
        alignas(64) float stack[stackFloats];
        const PoseMemory memory = poseMemory(*rig, pose, stack);
        sampleKeyPoses(*animation, locate(*animation, seconds, playback), memory);
        solveHierarchy(*rig, memory.values, memory.scratch, memory.frame.bones);
    } else if (clip != nullptr) {
        seconds = within(seconds + elapsedSeconds * speed, clip->durationSeconds(), playback);
        const Playhead playhead = clip->locate(seconds, playback);
        clip->samplePose(playhead, transforms());
        clip->sampleWeights(playhead, weights());
        skeleton->localToWorld(transforms(), matrices());
    }
}

void Scene::Object::holdRigPose(const float* values, const SlotColour* colours, const std::uint16_t* slotRow) noexcept {
    animation = nullptr;
    alignas(64) float stack[stackFloats];
    const PoseMemory memory = poseMemory(*rig, pose, stack);
    copySlots(*rig, colours, slotRow, memory.frame);
    solveHierarchy(*rig, values, memory.scratch, memory.frame.bones);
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
