#include "scene_crowd.h"

#include "kernel.h"

namespace posepress::runtime {

using namespace format::cutout;

void Scene::Crowd::animate(Object& object) noexcept {
    if (object.animation == nullptr || object.fadeCount > 0 || !object.rig->isSolvedInCrowds)
        return object.animate(elapsedSeconds_);
    // A batch of one animation keeps its keys in the cache, and its branches the same.
    const std::size_t preferred = reinterpret_cast<std::uintptr_t>(object.animation) / sizeof(AnimationData);
    for (std::size_t tried = 0; tried < batchCount; ++tried) {
        if (Batch& batch = batches_[(preferred + tried) % batchCount]; batch.count == 0 || batch.rig == object.rig)
            return add(object, batch);
    }
    flush(batches_[preferred % batchCount]);
    add(object, batches_[preferred % batchCount]);
}

void Scene::Crowd::add(Object& object, Batch& batch) const noexcept {
    batch.rig = object.rig;
    batch.objects[batch.count++] = &object;
    if (batch.count == CrowdMemory::poseCount)
        flush(batch);
}

void Scene::Crowd::finish() noexcept {
    for (Batch *batch = batches_, *end = batches_ + batchCount; batch != end; ++batch) {
        if (batch->count == 0)
            continue;
        for (Batch* later = batch + 1; later != end; ++later) {
            while (later->count > 0 && later->rig == batch->rig)
                add(*later->objects[--later->count], *batch);
        }
        flush(*batch);
    }
}

void Scene::Crowd::flush(Batch& batch) const noexcept {
    const std::size_t count = std::exchange(batch.count, 0);
    if (count < CrowdMemory::poseCount) {
        for (std::size_t index = 0; index < count; ++index)
            batch.objects[index]->animate(elapsedSeconds_);
        return;
    }
    const RigData& rig = *batch.rig;
    Playhead playheads[CrowdMemory::poseCount];
    Matrix2* bones[CrowdMemory::poseCount];
    for (std::size_t index = 0; index < count; ++index) {
        playheads[index] = batch.objects[index]->moveRigOn(elapsedSeconds_);
        bones[index] = static_cast<Matrix2*>(batch.objects[index]->pose);
    }
    alignas(64) float values[CrowdMemory::maxFloats];
    float* scratch = values + CrowdMemory::scratchStart(rig);
    for (std::size_t index = 0; index < count; ++index) {
        Object& object = *batch.objects[index];
        const AnimationData& animation = *object.animation;
        const PoseMemory memory{FrameMemory::at(object.pose, rig), values + index * rig.groups[Colours].first, scratch};
        sampleValues(animation, playheads[index], memory);
        // Most ticks change no slot, and then leave that part of the frame out of the cache.
        const std::uint16_t* row = animation.slotRowAt(playheads[index].frame);
        if (std::exchange(object.shownRow, row) != row || animation.groups[Colours].movingCount > 0)
            sampleSlots(animation, playheads[index].frame, memory);
    }
    format::kernelFor(Decoder::Fastest).solveRigs(rig, values, scratch, bones);
}

} // namespace posepress::runtime
