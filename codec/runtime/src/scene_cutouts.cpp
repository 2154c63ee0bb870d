// What a scene does for its 2D rigs alone.
#include "scene_object.h"

#include <cstring>

namespace posepress::runtime {

using namespace format::cutout;

bool Scene::play(ObjectId id, const CutoutAnimation& animation, Playback playback, double startSeconds) noexcept {
    return fadeTo(id, animation, playback, 0, startSeconds);
}

bool Scene::fadeTo(ObjectId id, const CutoutAnimation& animation, Playback playback, double fadeSeconds,
                   double startSeconds) noexcept {
    Object* object = find(id);
    if (object == nullptr || object->rig != animation.data_->rig)
        return false;
    if (fadeSeconds > 0 && object->animation != nullptr)
        object->startFade(fadeSeconds);
    else
        object->fadeCount = 0;
    object->animation = animation.data_;
    object->playback = playback;
    object->seconds = startSeconds;
    object->animate(0);
    return true;
}

EventRange Scene::events(ObjectId id) const noexcept {
    const Object* object = find(id);
    if (object == nullptr || object->animation == nullptr || object->animation->eventCount == 0)
        return {};
    CutoutAnimation animation;
    animation.data_ = object->animation;
    return animation.events().between(object->passedFromSeconds, object->passedToSeconds, object->playback);
}

bool Scene::setSkin(ObjectId id, std::uint32_t skin) noexcept {
    const Object* object = find(id);
    return object != nullptr && object->rig != nullptr &&
           wearSkin(*object->rig, skin, Dressing::Instead, FrameMemory::at(object->pose, *object->rig));
}

bool Scene::addSkin(ObjectId id, std::uint32_t skin) noexcept {
    const Object* object = find(id);
    return object != nullptr && object->rig != nullptr &&
           wearSkin(*object->rig, skin, Dressing::Over, FrameMemory::at(object->pose, *object->rig));
}

bool Scene::setPose(ObjectId id, const CutoutPose& pose) noexcept {
    Object* object = find(id);
    if (object == nullptr || object->rig == nullptr || object->rig != pose.rig_)
        return false;
    std::memcpy(object->pose, pose.pose_->frame.bones, FrameMemory::sizeBytes(*object->rig));
    object->holdRigPose(pose.pose_->values);
    return true;
}

CutoutFrame Scene::frame(ObjectId id) const noexcept {
    const Object* object = find(id);
    if (object == nullptr || object->rig == nullptr)
        return {};
    return FrameMemory::at(object->pose, *object->rig).view(*object->rig);
}

CutoutCounts Scene::draw(ObjectId id, const CutoutBuffers& buffers) const noexcept {
    const Object* object = find(id);
    if (object == nullptr || object->rig == nullptr)
        return {};
    return drawFrame(*object->rig, FrameMemory::at(object->pose, *object->rig), toPlane(object->world), buffers);
}

} // namespace posepress::runtime
