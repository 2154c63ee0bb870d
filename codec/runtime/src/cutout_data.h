#pragma once

#include <posepress/format/cutout.h>
#include <posepress/format/pack_entries.h>

#include <algorithm>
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
    /// When its axes take more than one product.
    enum Irregularity : std::uint8_t { Never = 0, Always = 1, IfMirrored = 2 };

    std::uint16_t bone = 0;
    std::uint16_t parent = rootParent;
    std::uint16_t flags = 0;
    std::uint16_t depth = 0;
    /// In the hierarchy's memory: the float at which the matrix that its axes go through starts, the bone or world
    /// that its position is in, and that position.
    std::uint16_t inherited = 0, carrier = 0, place = 0;
    Irregularity irregularity = Never;
    /// Whether a child needs its heading.
    bool isFollowed = false;
};

struct NamedMarker {
    std::string_view name;
    Marker marker;
};

/// x and y are already multiplied by the share.
struct Weight {
    float x = 0, y = 0, share = 0;
    std::uint32_t bone = 0;
};

struct MeshVertex {
    float u = 0, v = 0;
    std::uint32_t weightEnd = 0;
};

struct Mesh {
    std::uint32_t vertexCount = 0, indexCount = 0;
    const MeshVertex* vertices = nullptr;
    const Weight* weights = nullptr;
    const std::uint16_t* indices = nullptr;
    /// Its part of a pose's offsets: an x and a y for each weight, or none if it never deforms.
    std::uint32_t firstOffset = 0, offsetCount = 0;
};

/// What an image has beside its rectangle.
struct ImageLook {
    const Mesh* mesh = nullptr;
    Matrix2 uvToPage;
    std::uint8_t tint[4] = {255, 255, 255, 255};
};

struct SkinData {
    std::string_view name;
    const SkinEntry* entries = nullptr;
    std::uint32_t entryCount = 0;
    bool isWorn = false;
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
    /// All that any joint has.
    unsigned irregularities = 0;
    bool isSolvedInCrowds = false;
    /// Padded with the index of the world.
    const std::uint16_t* rootBones = nullptr;
    /// The direction of each bone from its parent's joint, in the parent's space: every x, and then every y.
    const float* bearings = nullptr;
    const float* restValues = nullptr;
    const SlotColour* restColours = nullptr;
    /// Each slot's image, or with skins its display, and then the draw order.
    const std::uint16_t* restSlotRow = nullptr;

    const CutoutBone* bones = nullptr;
    const CutoutSlot* slots = nullptr;
    const CutoutImage* images = nullptr;
    const NamedMarker* markers = nullptr;
    const std::string_view* pages = nullptr;
    const CutoutAnimation* animations = nullptr;

    std::uint32_t meshCount = 0, offsetCount = 0;
    /// Among a pose's values, after the groups, each mesh has its place between its deform keys.
    std::uint32_t firstCursor = 0;
    const Mesh* meshes = nullptr;
    /// Both null in a rig of plain rectangles.
    const ImageLook* looks = nullptr;
    const std::uint8_t* arePagesPremultiplied = nullptr;
    CutoutCounts drawLimits;

    std::uint32_t skinCount = 0, displayCount = 0;
    const SkinData* skins = nullptr;

    /// How many different things the slots of an animation can name.
    std::uint32_t choiceCount() const noexcept { return skinCount > 0 ? displayCount : imageCount; }

    /// Enough for the blends and curves of sampling, and then for the hierarchy.
    std::uint32_t scratchCount() const noexcept {
        return std::max(valueCount + laneCount + firstTween, 14 * roundUp(boneCount, blockValues) + 2 * blockValues);
    }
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

/// A value from one frame on: a cubic polynomial in the share of its time.
struct Piece {
    std::uint32_t value = 0;
    float startFrame = 0, sharePerFrame = 0;
    float terms[4] = {};
};

/// The pieces that hold at a key pose: those of a checkpoint, and over them the run of those that have begun since.
struct PieceRun {
    std::uint32_t checkpoint = 0, first = 0, end = 0;
};

struct Deform {
    std::uint32_t mesh = 0, keyCount = 0;
    /// Key after key, the mesh's offsets.
    const float* keys = nullptr;
};

/// The motion of an animation in the baked form.
struct BakedKeys {
    /// Every value, as it is if it has no pieces.
    const float* bases = nullptr;
    /// By their start.
    const Piece* pieces = nullptr;
    /// One for each key pose. Null in the other form.
    const PieceRun* runs = nullptr;
    /// Each has the place of a piece for every value that moves.
    const std::uint32_t* checkpoints = nullptr;
    std::uint32_t movingCount = 0;
    const Deform* deforms = nullptr;
    std::uint32_t deformCount = 0;
};

/// Finding a time ends by counting the key poses before it among this many.
inline constexpr std::uint32_t searchWindow = 32;

struct AnimationData {
    const RigData* rig = nullptr;
    std::string_view name;
    float framesPerSecond = 1;
    std::uint32_t poseCount = 0;
    std::uint32_t packedBytes = 0;
    double durationSeconds = 0;
    Playback playback = Playback::Clamp;

    /// Followed by `searchWindow` infinities.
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
    BakedKeys baked;

    std::uint32_t eventCount = 0;
    const CutoutEvent* events = nullptr;
    /// Their times and names again, as Events reads them.
    const std::uint8_t* eventBytes = nullptr;

    const std::uint16_t* slotRowAt(std::uint32_t keyPose) const noexcept {
        return slotRows + std::size_t{poses[keyPose].slotRow} * 2 * rig->slotCount;
    }
};

/// The parts of a pose that are drawn from, which lie in this order in one block.
struct FrameMemory {
    Matrix2* bones = nullptr;
    float* offsets = nullptr;
    SlotColour* colours = nullptr;
    std::uint16_t* slotRow = nullptr;
    /// Only with skins: each slot's display, and each display's image.
    std::uint16_t* displays = nullptr;
    std::uint16_t* wardrobe = nullptr;

    static std::size_t sizeBytes(const RigData& rig) noexcept {
        const std::size_t indexCount = (rig.skinCount > 0 ? 3 : 2) * rig.slotCount + rig.displayCount;
        const std::size_t bytes = rig.boneCount * sizeof(Matrix2) + rig.offsetCount * sizeof(float) +
                                  rig.slotCount * sizeof(SlotColour) + indexCount * sizeof(std::uint16_t);
        return roundUp(static_cast<std::uint32_t>(bytes), detail::Blocks::alignment);
    }

    static FrameMemory at(void* block, const RigData& rig) noexcept {
        auto* bones = static_cast<Matrix2*>(block);
        auto* offsets = reinterpret_cast<float*>(bones + rig.boneCount);
        auto* colours = reinterpret_cast<SlotColour*>(offsets + rig.offsetCount);
        auto* slotRow = reinterpret_cast<std::uint16_t*>(colours + rig.slotCount);
        std::uint16_t* displays = slotRow + 2 * rig.slotCount;
        return {bones, offsets, colours, slotRow, displays, displays + (rig.skinCount > 0 ? rig.slotCount : 0)};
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

inline bool copyText(std::string_view text, detail::Blocks& memory, std::string_view& copy) noexcept {
    char* characters = addArray<char>(memory, text.size());
    if (characters != nullptr)
        copy = {characters, text.copy(characters, text.size())};
    return characters != nullptr;
}

/// `allocator` serves for what is only needed meanwhile.
[[nodiscard]] LoadStatus unpackAnimation(Bytes entry, const RigData& rig, AnimationData& animation,
                                         detail::Blocks& memory, const Allocator& allocator) noexcept;
[[nodiscard]] LoadStatus unpackEvents(Bytes entry, const RigData& rig, AnimationData* animations,
                                      detail::Blocks& memory) noexcept;

/// It is quickest at the key pose `hint` and the next.
[[nodiscard]] Playhead locate(const AnimationData& animation, double seconds, Playback playback,
                              std::uint32_t hint = ~0U) noexcept;
/// Writes the values, and the frame but for its bones.
void sampleAnimation(const AnimationData& animation, Playhead playhead, const PoseMemory& pose) noexcept;
/// Its two steps, for a playhead within the animation: the values and offsets, and then the slots.
void sampleValues(const AnimationData& animation, Playhead playhead, const PoseMemory& pose) noexcept;
void sampleSlots(const AnimationData& animation, std::uint32_t keyPose, const PoseMemory& pose) noexcept;
/// The first step in the baked form.
void sampleBaked(const AnimationData& animation, Playhead playhead, const PoseMemory& pose) noexcept;
/// Rounds the first `count` values of the colour group.
void roundColours(const RigData& rig, const float* values, std::size_t count, SlotColour* colours) noexcept;
void blendPoses(const RigData& rig, const PoseMemory& pose, const PoseMemory& target, float share) noexcept;

/// The rest pose in the skins that are worn at first, but for its bones.
void startFrame(const RigData& rig, const FrameMemory& frame) noexcept;
/// Sets each slot's image from its display, through the wardrobe.
void showDisplays(const RigData& rig, const FrameMemory& frame) noexcept;
enum class Dressing : std::uint8_t { Instead, Over };
bool wearSkin(const RigData& rig, std::uint32_t skin, Dressing dressing, const FrameMemory& frame) noexcept;

CutoutCounts drawFrame(const RigData& rig, const FrameMemory& frame, const Matrix2& placement,
                       const CutoutBuffers& buffers) noexcept;

} // namespace posepress::runtime::format::cutout
