#include "motion_state.h"

#include <new>

namespace posepress::runtime::format::motion {
namespace {

constexpr std::size_t alignment = 16;

/// Hands out aligned arrays one after the other. Without memory it only adds up their sizes.
class Arena {
public:
    explicit Arena(void* memory) noexcept
        : start_(static_cast<std::uint8_t*>(memory)),
          usedBytes_(alignment - reinterpret_cast<std::uintptr_t>(memory) % alignment) {}

    template <typename T>
    T* take(std::size_t count) noexcept {
        const std::size_t place = usedBytes_;
        usedBytes_ += (count * sizeof(T) + alignment - 1) / alignment * alignment;
        if (start_ == nullptr)
            return nullptr;
        for (std::size_t index = 0; index < count; ++index)
            new (start_ + place + index * sizeof(T)) T();
        return reinterpret_cast<T*>(start_ + place);
    }

    std::size_t usedBytes() const noexcept { return usedBytes_; }

private:
    std::uint8_t* start_;
    std::size_t usedBytes_;
};

void takeArrays(Arena& arena, MotionState& state, std::uint32_t boneCount) noexcept {
    state.stride = padded(state.shared.markerValueCount());
    state.windows = arena.take<float>(std::size_t{state.stride} * orders * cachedWindows);
    state.knots = arena.take<float>(std::size_t{state.stride} * 4);
    state.markers = arena.take<float>(state.stride);
    state.coordinates = arena.take<float>(padded(state.shared.windowValueCount()));
    state.bodies = arena.take<BodyState>(state.shared.bodyCount);
    state.bones = arena.take<BoneState>(boneCount);
    state.legs = arena.take<LegState>(state.shared.legCount);
    state.restPose = arena.take<Transform>(boneCount);
}

/// Folds the bones that never move into the bodies above them.
void linkBodies(MotionState& state, const Skeleton& skeleton) noexcept {
    std::uint32_t next = 0;
    for (std::uint32_t bone = 0; bone < skeleton.boneCount(); ++bone) {
        const std::int32_t parent = skeleton.parent(bone);
        const BoneState above = parent == notFound ? BoneState{} : state.bones[parent];
        const Transform& rest = state.restPose[bone];
        state.bones[bone] = {above.body, placed(above.inBody, above.scale, rest), above.scale * rest.scale.x};
        if (next == state.shared.bodyCount || load<Body>(state.database.bodies, next).bone != bone)
            continue;

        BodyState& body = state.bodies[next];
        body.stored = load<Body>(state.database.bodies, next);
        body.parent = above.body;
        body.anchor = body.stored.translates != 0 ? next : above.body == none ? none : state.bodies[above.body].anchor;
        body.socket = above.inBody;
        body.socketScale = above.scale;
        body.offset = state.bones[bone].inBody.position;
        state.bones[bone].body = next++;
        state.bones[bone].inBody = {};
    }
}

void addPoint(Vec3 (&inertia)[3], const Vec3& point, float mass) noexcept {
    const float squared = inner(point, point);
    inertia[0] += (Vec3{squared, 0, 0} - point * point.x) * mass;
    inertia[1] += (Vec3{0, squared, 0} - point * point.y) * mass;
    inertia[2] += (Vec3{0, 0, squared} - point * point.z) * mass;
}

void invertSymmetric(Vec3 (&rows)[3]) noexcept {
    const Vec3 first = cross(rows[1], rows[2]);
    const Vec3 second = cross(rows[2], rows[0]);
    const Vec3 third = cross(rows[0], rows[1]);
    const float determinant = inner(rows[0], first);
    const float factor = determinant > 1e-30F ? 1 / determinant : 0;
    rows[0] = first * factor;
    rows[1] = second * factor;
    rows[2] = third * factor;
}

void weighBodies(MotionState& state) noexcept {
    // A joint answers for only part of what hangs below it, since those bones can still turn to make up for it.
    constexpr float shareBelow = 0.5F;
    for (std::uint32_t index = state.shared.bodyCount; index-- > 0;) {
        BodyState& body = state.bodies[index];
        const auto& [centreWeight, firstWeight, secondWeight] = body.stored.weights;
        body.pull += centreWeight * centreWeight;
        addPoint(body.inverseInertia, body.stored.centre, centreWeight * centreWeight);
        addPoint(body.inverseInertia, rotated(body.stored.triangle, {1, 0, 0}), firstWeight * firstWeight);
        addPoint(body.inverseInertia, rotated(body.stored.triangle, {0, 1, 0}), secondWeight * secondWeight);
        invertSymmetric(body.inverseInertia);
        if (body.parent != none && body.stored.translates == 0) {
            state.bodies[body.parent].pull += body.pull * shareBelow;
            addPoint(state.bodies[body.parent].inverseInertia, body.offset, body.pull);
        }
    }
}

} // namespace

std::size_t stateSizeBytes(const DatabaseHeader& shared, std::uint32_t boneCount) noexcept {
    Arena arena(nullptr);
    arena.take<MotionState>(1);
    MotionState state;
    state.shared = shared;
    takeArrays(arena, state, boneCount);
    return arena.usedBytes();
}

MotionState* makeState(void* memory, const Skeleton& skeleton, const detail::DatabaseLayout& database,
                       const detail::MotionLayout& layout) noexcept {
    Arena arena(memory);
    MotionState& state = *arena.take<MotionState>(1);
    state.database = database;
    state.layout = layout;
    state.shared = load<DatabaseHeader>(database.header);
    state.header = load<MotionHeader>(layout.header);
    takeArrays(arena, state, skeleton.boneCount());
    for (std::uint32_t& tag : state.windowTags)
        tag = none;
    for (std::uint32_t& tag : state.knotTags)
        tag = none;

    skeleton.restPose(state.header.restPoseIndex, state.restPose);
    linkBodies(state, skeleton);
    weighBodies(state);
    for (std::uint32_t leg = 0; leg < state.shared.legCount; ++leg)
        state.legs[leg].stored = load<Leg>(database.legs, leg);
    return &state;
}

} // namespace posepress::runtime::format::motion
