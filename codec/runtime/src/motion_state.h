#pragma once

#include <posepress/format/motion.h>
#include <posepress/format/motion_math.h>
#include <posepress/format/motion_symbols.h>

namespace posepress::runtime::format::motion {

inline constexpr std::uint32_t none = 0xFFFFFFFF;

/// A knot between two windows is fitted to this many on each side.
inline constexpr std::uint32_t mergeReach = 2;
inline constexpr std::uint32_t cachedWindows = 2 * mergeReach + 1;

/// A body as one motion's bone lengths make it, and where it is at the time being sampled.
struct BodyState {
    Body stored;
    std::uint32_t parent = none;
    /// The nearest body that translates, from this one up.
    std::uint32_t anchor = none;
    /// The bone's parent bone in the space of the parent body, and the scale that it passes on.
    Placement socket;
    float socketScale = 1;
    /// The joint in the space of the parent body.
    Vec3 offset;
    /// How strongly the joint's own markers pull on the parent body.
    float pull = 0;
    /// By rows: what turns a torque into a turn, in the bone's space.
    Vec3 inverseInertia[3];

    Placement world;
    /// Where the body's own markers put its joint.
    Vec3 wantedJoint;
    /// The offsets of the joints below, each times its pull, in the world.
    Vec3 lean;
    /// Each step of solving uses these for a sum of its own.
    Vec3 sum;
    float sumWeight = 0;
};

/// A bone in the space of its body.
struct BoneState {
    std::uint32_t body = none;
    Placement inBody;
    float scale = 1;
};

struct LegState {
    Leg stored;
    std::uint32_t plant = none;
    Placement reference;
    std::uint32_t cosineCounts[plantChannels] = {};
    float cosines[plantChannels][maxPlantFrames + 1] = {};

    Placement target;
    /// From 0 for a free foot to 1 for a planted one.
    float hold = 0;
};

} // namespace posepress::runtime::format::motion

/// What a MotionCache holds. It heads the caller's memory, and its arrays follow.
struct posepress::runtime::detail::MotionState {
    DatabaseLayout database;
    MotionLayout layout;
    format::motion::DatabaseHeader shared{};
    format::motion::MotionHeader header{};
    /// Marker values, padded to whole groups.
    std::uint32_t stride = 0;

    std::uint32_t windowTags[format::motion::cachedWindows] = {};
    std::uint32_t knotTags[2] = {};
    /// For each cached window, its four Bézier points.
    float* windows = nullptr;
    /// For each cached knot, the markers and their change per frame.
    float* knots = nullptr;
    float* markers = nullptr;
    float* coordinates = nullptr;
    format::motion::BodyState* bodies = nullptr;
    format::motion::BoneState* bones = nullptr;
    format::motion::LegState* legs = nullptr;
    Transform* restPose = nullptr;
};

/// The steps of decoding, in order.
namespace posepress::runtime::format::motion {

using detail::MotionState;

std::size_t stateSizeBytes(const DatabaseHeader& shared, std::uint32_t boneCount) noexcept;
/// Lays out an empty state in memory of stateSizeBytes.
MotionState* makeState(void* memory, const Skeleton& skeleton, const detail::DatabaseLayout& database,
                       const detail::MotionLayout& layout) noexcept;

SymbolReader windowSymbols(const detail::DatabaseLayout& database, const detail::MotionLayout& layout,
                           std::uint32_t window) noexcept;
/// Decodes the window into the cache unless it is there, and gives its Bézier points.
const float* windowPoints(MotionState& state, std::uint32_t window) noexcept;
void sampleMarkers(MotionState& state, Playhead playhead, bool mergesWindows) noexcept;
void fitBodies(MotionState& state) noexcept;
void addResiduals(MotionState& state, Playhead playhead) noexcept;
/// Puts each joint where its parent's rotation and its offset say.
void placeJoints(MotionState& state) noexcept;
/// Gives each leg its target and hold.
void findFootTargets(MotionState& state, Playhead playhead) noexcept;
void solveLegs(MotionState& state) noexcept;
void writeLocalPose(const MotionState& state, std::uint32_t boneCount, Transform* local) noexcept;

/// The first plant of the leg that does not end before the playhead. If there is none, the row after its last.
std::uint32_t nextPlant(const detail::PackedTable& plants, std::uint32_t leg, Playhead playhead) noexcept;

inline Placement parentWorld(const MotionState& state, const BodyState& body) noexcept {
    return body.parent == none ? Placement{} : state.bodies[body.parent].world;
}

/// Negative before the frame.
inline float framesSince(std::uint32_t frame, Playhead playhead) noexcept {
    return static_cast<float>(std::int64_t{playhead.frame} - frame) + playhead.blend;
}

} // namespace posepress::runtime::format::motion
