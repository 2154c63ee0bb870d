#pragma once

#include "cutout_hierarchy.h"
#include "scene_object.h"

namespace posepress::runtime {

/// Animates objects, those of one 2D rig several at a time. Their poses are only all there after finish().
class Scene::Crowd {
public:
    explicit Crowd(double elapsedSeconds) noexcept : elapsedSeconds_(elapsedSeconds) {}

    void animate(Object& object) noexcept;
    void finish() noexcept;

private:
    struct Batch {
        const format::cutout::RigData* rig = nullptr;
        std::size_t count = 0;
        Object* objects[format::cutout::CrowdMemory::poseCount] = {};
    };
    static constexpr std::size_t batchCount = 16;

    void add(Object& object, Batch& batch) const noexcept;
    void flush(Batch& batch) const noexcept;

    double elapsedSeconds_;
    Batch batches_[batchCount];
};

} // namespace posepress::runtime
