#pragma once

#include "loading.h"
#include "marker.h"

/// 2D cut-out rigs, in pixels with y down. Angles are in radians, and positive ones turn x towards y.
namespace posepress::runtime {

namespace format::cutout {
struct AnimationData;
struct RigData;
struct PoseMemory;
} // namespace format::cutout

/// What a slot shows when it is hidden.
inline constexpr std::uint16_t noImage = 0xFFFF;

/// Each of a pixel's red, green, blue and alpha, from 0 to 255, becomes value * multiply / 255 + add.
struct SlotColour {
    std::uint8_t multiply[4] = {255, 255, 255, 255};
    std::int16_t add[4] = {};
};

/// The values are stored in packs.
enum class SlotBlend : std::uint8_t { Normal = 0, Add = 1, Multiply = 2, Screen = 3 };

struct CutoutBone {
    std::string_view name;
    /// An earlier bone, or notFound.
    std::int32_t parent = notFound;
    /// A root's place in the pose's positions. Other bones have notFound, and a length from their parent's joint.
    std::int32_t root = notFound;
    /// How far along its x axis an editor draws it.
    float tipPx = 0;
};

/// A layer of the picture. It follows one bone, and shows one of its images at a time.
struct CutoutSlot {
    std::string_view name;
    std::uint32_t bone = 0;
    SlotBlend blend = SlotBlend::Normal;
};

/// A rectangle of an atlas page, as one slot shows it.
struct CutoutImage {
    std::string_view name;
    std::uint32_t slot = 0;
    std::uint32_t page = 0;
    float x = 0, y = 0, width = 0, height = 0;
    /// From the rectangle's pixels, with (0, 0) at its top left, to the bone's space. It includes the pivot, and undoes
    /// the atlas's trimming and rotation.
    Matrix2 toBone;
};

/// All that is needed to draw one rig at one time. A view of a CutoutPose, or of an object in a Scene.
struct CutoutFrame {
    /// For each bone, in the object's space.
    const Matrix2* bones = nullptr;
    /// Every slot, from back to front.
    const std::uint16_t* drawOrder = nullptr;
    /// For each slot: an image of the rig, or noImage.
    const std::uint16_t* images = nullptr;
    const SlotColour* colours = nullptr;
};

class CutoutPose;

/// One animation of a rig, which owns it. Sampling keeps no state and never allocates, so any number of threads may
/// sample one animation, at any times, in any order.
class CutoutAnimation {
public:
    [[nodiscard]] std::string_view name() const noexcept;
    [[nodiscard]] double durationSeconds() const noexcept;
    /// The rate of the editor that it was made in. Key poses may lie between its frames.
    [[nodiscard]] float framesPerSecond() const noexcept;
    /// Loop if its author made it repeat for ever.
    [[nodiscard]] Playback playback() const noexcept;
    /// Its entry's share of the pack.
    [[nodiscard]] std::uint32_t packedBytes() const noexcept;

    [[nodiscard]] std::uint32_t keyPoseCount() const noexcept;
    /// In the editor's frames. The first key pose lies at 0, and the last at the end.
    [[nodiscard]] float keyPoseFrame(std::uint32_t keyPose) const noexcept;

    /// The playhead's `frame` counts key poses. A time within float rounding of one gives exactly that.
    [[nodiscard]] Playhead locate(double seconds, Playback playback = Playback::Clamp) const noexcept;
    /// Writes all of `pose` but its matrices. It gives false, and writes nothing, for a pose of another rig.
    bool samplePose(Playhead playhead, CutoutPose& pose) const noexcept;

private:
    friend class CutoutRig;
    friend class Scene;

    const format::cutout::AnimationData* data_ = nullptr;
};

/// The bones, slots, images, markers and animations of a pack. It keeps nothing of the pack's bytes, and all that it
/// gives stays in place when it is moved. Every index passed in must be below its count.
class CutoutRig {
public:
    CutoutRig() noexcept;
    CutoutRig(CutoutRig&& other) noexcept;
    CutoutRig& operator=(CutoutRig&& other) noexcept;
    ~CutoutRig() = default;

    /// Checks the pack's entries and unpacks them, in time and memory proportional to their size. On failure this is
    /// unchanged.
    [[nodiscard]] LoadStatus open(const Pack& pack, const Allocator& allocator = {}) noexcept;

    [[nodiscard]] std::string_view name() const noexcept;
    /// All that it holds of its allocator's.
    [[nodiscard]] std::size_t memoryBytes() const noexcept { return memory_.sizeBytes(); }

    [[nodiscard]] std::uint32_t boneCount() const noexcept;
    [[nodiscard]] std::uint32_t rootCount() const noexcept;
    [[nodiscard]] const CutoutBone& bone(std::uint32_t index) const noexcept;
    [[nodiscard]] std::int32_t findBone(std::string_view name) const noexcept;

    [[nodiscard]] std::uint32_t slotCount() const noexcept;
    [[nodiscard]] const CutoutSlot& slot(std::uint32_t index) const noexcept;
    [[nodiscard]] std::int32_t findSlot(std::string_view name) const noexcept;

    [[nodiscard]] std::uint32_t imageCount() const noexcept;
    [[nodiscard]] const CutoutImage& image(std::uint32_t index) const noexcept;
    [[nodiscard]] std::uint32_t pageCount() const noexcept;
    /// The name of the page's image file, as the atlas gives it.
    [[nodiscard]] std::string_view pageName(std::uint32_t index) const noexcept;

    [[nodiscard]] std::uint32_t markerCount() const noexcept;
    [[nodiscard]] const Marker& marker(std::uint32_t index) const noexcept;
    [[nodiscard]] std::string_view markerName(std::uint32_t index) const noexcept;
    /// Null if there is none of this name.
    [[nodiscard]] const Marker* findMarker(std::string_view name) const noexcept;

    [[nodiscard]] std::uint32_t animationCount() const noexcept;
    [[nodiscard]] const CutoutAnimation& animation(std::uint32_t index) const noexcept;
    /// Null if there is none of this name.
    [[nodiscard]] const CutoutAnimation* findAnimation(std::string_view name) const noexcept;

private:
    friend class CutoutPose;
    friend class Scene;

    detail::Blocks memory_;
    const format::cutout::RigData* data_;
};

/// The arrays of a pose. The positions have one value for each root, and the others one for each bone.
enum class BoneValue : std::uint8_t { Angle, Skew, Length, ScaleX, ScaleY, PositionX, PositionY };

/// A rig's bones relative to their parents, and what its slots show: for blending, or for changing by code. Only
/// create() allocates, and nothing else may be called before it has succeeded. The rig must outlive it.
class CutoutPose {
public:
    /// Starts with the rest pose. It gives false when there is no memory, or the rig is not open.
    [[nodiscard]] bool create(const CutoutRig& rig, const Allocator& allocator = {}) noexcept;

    /// Aligned to 16 bytes.
    [[nodiscard]] float* values(BoneValue value) noexcept;
    [[nodiscard]] const float* values(BoneValue value) const noexcept;
    /// One for each slot.
    [[nodiscard]] std::uint16_t* images() noexcept;
    [[nodiscard]] SlotColour* colours() noexcept;

    /// Goes `share` of the way, from 0 to 1, to another pose, each bone by its shorter turn. Images and draw order
    /// change half way. It gives false, and does nothing, for a pose of another rig.
    bool blendTowards(const CutoutPose& other, float share) noexcept;

    /// Runs the hierarchy. The frame holds until the pose is next changed.
    CutoutFrame solve() noexcept;

private:
    friend class CutoutAnimation;
    friend class Scene;

    detail::Blocks memory_;
    const format::cutout::RigData* rig_ = nullptr;
    const format::cutout::PoseMemory* pose_ = nullptr;
};

} // namespace posepress::runtime
