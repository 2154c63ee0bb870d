#pragma once

#include <posepress/format/cutout.h>
#include <posepress/format/pack_entries.h>

#include <new>

/// A rig as it is in memory once opened. None of this is in packs, so it is free to change.
namespace posepress::runtime::format::cutout {

/// Loops take this many values at a time, so that they need no remainder. Eight 16-bit codes fill a vector.
inline constexpr std::uint32_t blockValues = 8;
inline constexpr std::uint32_t blockLanes = 4;

constexpr std::uint32_t roundUp(std::uint32_t count, std::uint32_t block) noexcept {
    return (count + block - 1) / block * block;
}

/// Where a group lies among a pose's values: channel after channel, each padded to `stride` lanes.
struct GroupLayout {
    std::uint32_t laneCount = 0;
    std::uint32_t stride = 0;
    std::uint32_t first = 0;
    std::uint32_t size = 0;
};

/// What the hierarchy needs of a bone.
struct Joint {
    std::uint16_t bone = 0;
    std::uint16_t parent = rootParent;
    std::uint16_t flags = 0;
    std::uint16_t depth = 0;
    std::uint16_t root = 0;
    /// Whether a child needs the direction of its x axis.
    bool isFollowed = false;
    /// The direction from the parent's joint, in the parent's space.
    float bearingX = 1, bearingY = 0;
};

struct NamedMarker {
    std::string_view name;
    Marker marker;
};

struct RigData {
    std::string_view name;
    std::uint32_t boneCount = 0, slotCount = 0, imageCount = 0, markerCount = 0, pageCount = 0, animationCount = 0;
    GroupLayout groups[groupCount];
    std::uint32_t valueCount = 0;
    /// The lanes of all groups.
    std::uint32_t laneCount = 0;

    /// By depth, so that neighbours seldom wait for each other's results.
    const Joint* joints = nullptr;
    const float* restValues = nullptr;
    const SlotColour* restColours = nullptr;
    /// Each slot's image, and then the draw order.
    const std::uint16_t* restSlotRow = nullptr;

    const CutoutBone* bones = nullptr;
    const CutoutSlot* slots = nullptr;
    const CutoutImage* images = nullptr;
    const NamedMarker* markers = nullptr;
    const std::string_view* pages = nullptr;
    const CutoutAnimation* animations = nullptr;

    /// Enough for the blends and curves of sampling, and then for the hierarchy.
    std::uint32_t scratchCount() const noexcept { return valueCount + laneCount + firstTween + groups[Angles].stride; }
};

/// One group of every key pose of an animation.
struct GroupKeys {
    /// Only this many values, from the first, are in each key pose. The others never move.
    std::uint32_t movingCount = 0;
    /// Key pose after key pose, in one of two forms.
    const float* floats = nullptr;
    const std::uint16_t* codes = nullptr;
    /// A value is base + step * code. For one that never moves it is the base.
    const float* bases = nullptr;
    const float* steps = nullptr;
};

/// A key pose, and the way from it to the next.
struct KeyPose {
    std::uint32_t slotRow = 0;
    /// Its Bézier curves end where those of the next key pose start.
    std::uint32_t firstShape = 0;
    /// The one curve of a whole group, or curvePerLane plus where in curveIndices those of its lanes start.
    std::uint32_t curves[groupCount] = {};
};

struct AnimationData {
    const RigData* rig = nullptr;
    std::string_view name;
    float framesPerSecond = 1;
    std::uint32_t poseCount = 0;
    std::uint32_t packedBytes = 0;
    Playback playback = Playback::Clamp;

    const float* frames = nullptr;
    /// One more than poseCount.
    const KeyPose* poses = nullptr;
    const Shape* shapes = nullptr;
    /// stepCurve, linearCurve, or firstTween plus a place among the key pose's shapes.
    const std::uint16_t* curveIndices = nullptr;
    GroupKeys groups[groupCount];
    /// Right for what never moves.
    const SlotColour* stillColours = nullptr;
    const std::uint16_t* slotRows = nullptr;
};

/// The parts of a pose that are drawn from, which lie in this order in one block.
struct FrameMemory {
    Matrix2* bones = nullptr;
    SlotColour* colours = nullptr;
    std::uint16_t* slotRow = nullptr;

    static std::size_t sizeBytes(const RigData& rig) noexcept {
        constexpr std::uint32_t boneBytes = sizeof(Matrix2), slotBytes = sizeof(SlotColour) + 2 * sizeof(std::uint16_t);
        return roundUp(rig.boneCount * boneBytes + rig.slotCount * slotBytes, detail::Blocks::alignment);
    }

    static FrameMemory at(void* block, const RigData& rig) noexcept {
        auto* bones = static_cast<Matrix2*>(block);
        auto* colours = reinterpret_cast<SlotColour*>(bones + rig.boneCount);
        return {bones, colours, reinterpret_cast<std::uint16_t*>(colours + rig.slotCount)};
    }

    CutoutFrame view(const RigData& rig) const noexcept { return {bones, slotRow + rig.slotCount, slotRow, colours}; }
};

struct PoseMemory {
    FrameMemory frame;
    float* values = nullptr;
    float* scratch = nullptr;
};

/// Default-initialized elements. Null when there is no memory.
template <typename T>
T* addArray(detail::Blocks& memory, std::uint64_t count) noexcept {
    auto* array = static_cast<T*>(memory.add(count * sizeof(T)));
    for (std::uint64_t index = 0; array != nullptr && index < count; ++index)
        new (array + index) T();
    return array;
}

/// `allocator` serves for what is only needed meanwhile.
[[nodiscard]] LoadStatus unpackAnimation(Bytes entry, const RigData& rig, AnimationData& animation,
                                         detail::Blocks& memory, const Allocator& allocator) noexcept;

[[nodiscard]] Playhead locate(const AnimationData& animation, double seconds, Playback playback) noexcept;
/// Writes the values, and the frame but for its bones.
void sampleKeyPoses(const AnimationData& animation, Playhead playhead, const PoseMemory& pose) noexcept;
/// Rounds the first `count` values of the colour group.
void roundColours(const RigData& rig, const float* values, std::size_t count, SlotColour* colours) noexcept;
void solveHierarchy(const RigData& rig, const float* values, float* scratch, Matrix2* bones) noexcept;
void copySlots(const RigData& rig, const SlotColour* colours, const std::uint16_t* slotRow,
               const FrameMemory& frame) noexcept;

} // namespace posepress::runtime::format::cutout
