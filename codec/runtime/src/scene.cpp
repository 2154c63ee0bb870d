#include "scene_crowd.h"

#include <posepress/format/bytes.h>

#include <algorithm>
#include <memory>

namespace posepress::runtime {

using namespace format::cutout;

namespace {

/// A cache line, so that two threads never write to the same one.
constexpr std::size_t poseAlignment = 64;

/// The matrix that gives `world` when `parent` is multiplied by it. False if `parent` is as good as flat.
bool relativeTo(const Matrix& parent, const Matrix& world, Matrix& relative) noexcept {
    const auto at = [&](int column, int row) { return double{parent.m[4 * (column % 3) + row % 3]}; };
    const auto cofactor = [&](int column, int row) {
        return at(column + 1, row + 1) * at(column + 2, row + 2) - at(column + 1, row + 2) * at(column + 2, row + 1);
    };
    double determinant = 0;
    double volume = 1;
    for (int column = 0; column < 3; ++column) {
        determinant += at(column, 0) * cofactor(column, 0);
        volume *= std::hypot(at(column, 0), at(column, 1), at(column, 2));
    }
    bool isSound = std::abs(determinant) > 1e-5 * volume;
    for (int column = 0; isSound && column < 4; ++column) {
        for (int row = 0; row < 3; ++row) {
            double sum = 0;
            for (int axis = 0; axis < 3; ++axis) {
                const double origin = column == 3 ? parent.m[12 + axis] : 0;
                sum += cofactor(row, axis) * (world.m[4 * column + axis] - origin) / determinant;
            }
            isSound &= std::abs(sum) < 1e30;
            relative.m[4 * column + row] = isSound ? static_cast<float>(sum) : 0;
        }
    }
    return isSound;
}

} // namespace

Scene::~Scene() {
    for (std::uint32_t index = 0; index < size_; ++index) {
        if (objects_[index].pose != nullptr)
            allocator_.release(allocator_.context, objects_[index].pose, objects_[index].poseBytes, poseAlignment);
    }
    if (objects_ != nullptr)
        allocator_.release(allocator_.context, objects_, capacity_ * sizeof(Object), alignof(Object));
}

bool Scene::reserve(std::uint32_t objectCount) noexcept {
    if (objectCount <= capacity_)
        return true;
    if (objectCount > std::min<std::size_t>(Object::none / 2, ~std::size_t{0} / sizeof(Object)))
        return false;
    void* memory = allocator_.allocate(allocator_.context, objectCount * sizeof(Object), alignof(Object));
    if (memory == nullptr)
        return false;
    std::uninitialized_copy_n(objects_, size_, static_cast<Object*>(memory));
    if (objects_ != nullptr)
        allocator_.release(allocator_.context, objects_, capacity_ * sizeof(Object), alignof(Object));
    objects_ = static_cast<Object*>(memory);
    capacity_ = objectCount;
    return true;
}

Scene::Object* Scene::addObject(std::size_t poseBytes) noexcept {
    if (firstGap_ == Object::none && size_ == capacity_ && !reserve(std::max(16U, 2 * capacity_)))
        return nullptr;
    void* pose = poseBytes == 0 ? nullptr : allocator_.allocate(allocator_.context, poseBytes, poseAlignment);
    if (poseBytes > 0 && pose == nullptr)
        return nullptr;

    Object* object = firstGap_ == Object::none ? new (objects_ + size_++) Object : objects_ + firstGap_;
    firstGap_ = object->next;
    object->next = Object::none;
    object->generation = std::max(1U, object->generation + 1);
    object->isAlive = true;
    object->pose = pose;
    object->poseBytes = poseBytes;
    return object;
}

ObjectId Scene::addNull() noexcept {
    const Object* object = addObject(0);
    return object == nullptr ? ObjectId() : idOf(*object);
}

ObjectId Scene::add(const Skeleton& skeleton) noexcept {
    Object* object = skeleton.boneCount() == 0 ? nullptr : addObject(Object::poseBytesFor(skeleton));
    if (object == nullptr)
        return {};
    object->skeleton = &skeleton;
    skeleton.restPose(0, object->transforms());
    skeleton.restWeights(0, object->weights());
    skeleton.localToWorld(object->transforms(), object->matrices());
    return idOf(*object);
}

ObjectId Scene::add(const CutoutRig& rig) noexcept {
    const RigData& data = *rig.data_;
    Object* object = data.boneCount == 0 ? nullptr : addObject(Object::poseBytesFor(data));
    if (object == nullptr)
        return {};
    object->rig = &data;
    startFrame(data, FrameMemory::at(object->pose, data));
    object->holdRigPose(data.restValues);
    return idOf(*object);
}

void Scene::remove(ObjectId id) noexcept {
    Object* object = find(id);
    if (object == nullptr)
        return;
    placeAncestry(*object);
    while (object->firstChild != Object::none) {
        Object& child = objects_[object->firstChild];
        placeObject(child);
        child.placement = child.world;
        unlink(child);
    }
    unlink(*object);
    if (object->pose != nullptr)
        allocator_.release(allocator_.context, object->pose, object->poseBytes, poseAlignment);
    *object = Object();
    object->generation = id.generation;
    object->next = firstGap_;
    firstGap_ = id.index;
}

Scene::Object* Scene::find(ObjectId id) const noexcept {
    const bool exists =
        id.index < size_ && objects_[id.index].isAlive && objects_[id.index].generation == id.generation;
    return exists ? objects_ + id.index : nullptr;
}

ObjectId Scene::idOf(const Object& object) const noexcept {
    return {static_cast<std::uint32_t>(&object - objects_), object.generation};
}

bool Scene::play(ObjectId id, const Clip& clip, Playback playback, double startSeconds) noexcept {
    Object* object = find(id);
    if (object == nullptr || object->skeleton == nullptr || clip.boneCount() != object->skeleton->boneCount() ||
        clip.morphCount() != object->skeleton->morphCount())
        return false;
    object->clip = &clip;
    object->playback = playback;
    object->seconds = startSeconds;
    object->animate(0);
    return true;
}

void Scene::setSpeed(ObjectId id, float speed) noexcept {
    if (Object* object = find(id))
        object->speed = speed;
}

double Scene::seconds(ObjectId id) const noexcept {
    const Object* object = find(id);
    return object == nullptr ? 0 : object->seconds;
}

bool Scene::setPose(ObjectId id, const Transform* local, const float* weights) noexcept {
    Object* object = find(id);
    if (object == nullptr || object->skeleton == nullptr)
        return false;
    object->clip = nullptr;
    object->skeleton->localToWorld(local, object->matrices());
    if (weights != nullptr && weights != object->weights())
        std::copy_n(weights, object->skeleton->morphCount(), object->weights());
    return true;
}

void Scene::setPlacement(ObjectId id, const Matrix& placement) noexcept {
    Object* object = find(id);
    if (object == nullptr)
        return;
    object->placement = placement;
    if (object->parent == Object::none)
        object->world = placement;
}

Matrix Scene::placement(ObjectId id) const noexcept {
    const Object* object = find(id);
    return object == nullptr ? Matrix() : object->placement;
}

AttachStatus Scene::attach(ObjectId childId, ObjectId parentId, const Marker& marker, Placing placing) noexcept {
    Object* child = find(childId);
    Object* parent = find(parentId);
    if (child == nullptr || parent == nullptr)
        return AttachStatus::NoSuchObject;
    if (!parent->hasBone(marker.bone))
        return AttachStatus::NoSuchBone;
    for (std::uint32_t above = parentId.index; above != Object::none; above = objects_[above].parent) {
        if (above == childId.index)
            return AttachStatus::Cycle;
    }

    Matrix placement;
    placeAncestry(*parent);
    if (placing == Placing::Stay) {
        placeAncestry(*child);
        if (!relativeTo(parent->worldOf(marker), child->world, placement))
            return AttachStatus::Collapsed;
    }
    unlink(*child);
    child->parent = parentId.index;
    child->marker = marker;
    child->placement = placement;
    child->next = parent->firstChild;
    if (child->next != Object::none)
        objects_[child->next].previous = childId.index;
    parent->firstChild = childId.index;
    placeObject(*child);
    return AttachStatus::Ok;
}

void Scene::detach(ObjectId id, Placing placing) noexcept {
    Object* child = find(id);
    if (child == nullptr || child->parent == Object::none)
        return;
    placeAncestry(*child);
    unlink(*child);
    setPlacement(id, placing == Placing::Stay ? child->world : Matrix());
}

ObjectId Scene::parent(ObjectId id) const noexcept {
    const Object* child = find(id);
    return child == nullptr || child->parent == Object::none ? ObjectId() : idOf(objects_[child->parent]);
}

void Scene::unlink(Object& child) noexcept {
    if (child.parent == Object::none)
        return;
    (child.previous == Object::none ? objects_[child.parent].firstChild : objects_[child.previous].next) = child.next;
    if (child.next != Object::none)
        objects_[child.next].previous = child.previous;
    child.parent = child.previous = child.next = Object::none;
}

void Scene::placeObject(Object& object) noexcept {
    if (object.parent != Object::none)
        object.world = multiply(objects_[object.parent].worldOf(object.marker), object.placement);
}

void Scene::placeAncestry(Object& object) noexcept {
    Object* step = &object;
    for (; step->parent != Object::none; step = objects_ + step->parent)
        objects_[step->parent].below = idOf(*step).index;
    while (step != &object) {
        step = objects_ + step->below;
        placeObject(*step);
    }
}

/// Parents before children, without recursion, since a chain may be as long as the scene.
template <typename Visit>
void Scene::visitTrees(std::uint32_t first, std::uint32_t count, const Visit& visit) noexcept {
    for (std::uint32_t index = first; index < size_ && index - first < count; ++index) {
        Object* const top = objects_ + index;
        constexpr std::uint32_t objectsAhead = 12;
        format::prefetch(reinterpret_cast<const std::uint8_t*>(objects_ + std::min(index + objectsAhead, size_ - 1)),
                         0);
        if (top->parent != Object::none)
            continue;
        for (Object* object = top;;) {
            visit(*object);
            if (object->firstChild != Object::none) {
                object = objects_ + object->firstChild;
                continue;
            }
            while (object != top && object->next == Object::none)
                object = objects_ + object->parent;
            if (object == top)
                break;
            object = objects_ + object->next;
        }
    }
}

void Scene::update(std::uint32_t first, std::uint32_t count, double elapsedSeconds) noexcept {
    Crowd crowd(elapsedSeconds);
    bool isAnyAttached = false;
    visitTrees(first, count, [&](Object& object) {
        crowd.animate(object);
        isAnyAttached |= object.parent != Object::none;
    });
    crowd.finish();
    if (isAnyAttached)
        place(first, count);
}

void Scene::animate(std::uint32_t first, std::uint32_t count, double elapsedSeconds) noexcept {
    Crowd crowd(elapsedSeconds);
    for (std::uint32_t index = first; index < size_ && index - first < count; ++index)
        crowd.animate(objects_[index]);
    crowd.finish();
}

void Scene::place(std::uint32_t first, std::uint32_t count) noexcept {
    visitTrees(first, count, [this](Object& object) { placeObject(object); });
}

Matrix Scene::world(ObjectId id) const noexcept {
    const Object* object = find(id);
    return object == nullptr ? Matrix() : object->world;
}

Matrix Scene::world(ObjectId id, const Marker& marker) const noexcept {
    const Object* object = find(id);
    return object == nullptr || !object->hasBone(marker.bone) ? Matrix() : object->worldOf(marker);
}

const Matrix* Scene::bones(ObjectId id) const noexcept {
    const Object* object = find(id);
    return object == nullptr || object->skeleton == nullptr ? nullptr : object->matrices();
}

const float* Scene::weights(ObjectId id) const noexcept {
    const Object* object = find(id);
    return object == nullptr || object->skeleton == nullptr ? nullptr : object->weights();
}

} // namespace posepress::runtime
