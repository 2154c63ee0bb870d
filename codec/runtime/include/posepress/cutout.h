#pragma once

#include "cutout_geometry.h"
#include "events.h"
#include "loading.h"

/// 2D cut-out rigs, in pixels with y down. Angles are in radians, and positive ones turn x towards y.
namespace posepress::runtime {

namespace format::cutout {
struct AnimationData;
struct RigData;
struct PoseMemory;
} // namespace format::cutout

/// What a slot shows when it is hidden.
inline constexpr std::uint16_t noImage = 0xFFFF;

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

/// A rectangle of an atlas page, as one slot shows it: whole, or on a mesh.
struct CutoutImage {
    std::string_view name;
    std::uint32_t slot = 0;
    std::uint32_t page = 0;
    float x = 0, y = 0, width = 0, height = 0;
    /// From the rectangle's pixels, with (0, 0) at its top left, to the bone's space. It includes the pivot, and undoes
    /// the atlas's trimming and rotation. For a mesh it is all zeros: those come from CutoutPose::draw().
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

/// The values are stored in packs.
enum class CutoutEventKind : std::uint8_t {
    Frame = 0,
    /// Its name is that of a sound.
    Sound = 1,
    /// Its name is that of an animation, to play on the rig or on what hangs from its slot.
    Action = 2
};

/// An event with all that its author gave it.
struct CutoutEvent {
    std::string_view name;
    double seconds = 0;
    CutoutEventKind kind = CutoutEventKind::Frame;
    std::int32_t bone = notFound, slot = notFound;
    std::int32_t integer = 0;
    float number = 0;
    std::string_view text;
    /// The name of a sound file, if it has one. The balance runs from -1 at the left to 1.
    std::string_view audio;
    float volume = 1, balance = 0;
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

    /// A view, which holds for as long as the rig.
    [[nodiscard]] Events events() const noexcept;
    /// `index` must be below events().count(). EventRange::indexAt() gives those of a range.
    [[nodiscard]] const CutoutEvent& event(std::uint32_t index) const noexcept;

private:
    friend class CutoutRig;
    friend class Scene;

    const format::cutout::AnimationData* data_ = nullptr;
};

/// The bones, slots, images, skins, markers and animations of a pack. It keeps nothing of the pack's bytes, and all
/// that it gives stays in place when it is moved. Every index passed in must be below its count.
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
    [[nodiscard]] bool isMesh(std::uint32_t image) const noexcept;
    /// What one image draws: for a rectangle, 4 vertices and 6 indices.
    [[nodiscard]] CutoutCounts imageCounts(std::uint32_t image) const noexcept;
    /// The most that a pose draws, in any skin, while each slot shows one of its own images.
    [[nodiscard]] CutoutCounts drawLimits() const noexcept;

    [[nodiscard]] std::uint32_t pageCount() const noexcept;
    /// The name of the page's image file, as the atlas gives it.
    [[nodiscard]] std::string_view pageName(std::uint32_t index) const noexcept;
    /// Whether the atlas says that the file's colours are already multiplied by its alpha.
    [[nodiscard]] bool isPagePremultiplied(std::uint32_t index) const noexcept;

    /// 0 for a rig that has only one look. Skin 0 is the default, which shows wherever the others have nothing.
    [[nodiscard]] std::uint32_t skinCount() const noexcept;
    [[nodiscard]] std::string_view skinName(std::uint32_t index) const noexcept;
    [[nodiscard]] std::int32_t findSkin(std::string_view name) const noexcept;
    /// Whether a new pose wears it.
    [[nodiscard]] bool isSkinWorn(std::uint32_t index) const noexcept;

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

    /// Wears one skin over the default, or one more over what is worn. They give false for a skin that is not there.
    bool setSkin(std::uint32_t skin) noexcept;
    bool addSkin(std::uint32_t skin) noexcept;

    /// Goes `share` of the way, from 0 to 1, to another pose, each bone by its shorter turn, with its colours and the
    /// shapes of its meshes. Images and draw order change half way, and skins stay. It gives false, and does nothing,
    /// for a pose of another rig.
    bool blendTowards(const CutoutPose& other, float share) noexcept;

    /// Runs the hierarchy. The frame holds until the pose is next changed.
    CutoutFrame solve() noexcept;
    /// After solve(): writes all that shows, moved by `placement`, and gives how much that is.
    [[nodiscard]] CutoutCounts draw(const CutoutBuffers& buffers, const Matrix2& placement = {}) const noexcept;
    /// After solve(): writes the vertices of any one image, shown or not, with u and v in pixels.
    void placeImage(std::uint32_t image, CutoutVertex* vertices) const noexcept;

private:
    friend class CutoutAnimation;
    friend class Scene;

    detail::Blocks memory_;
    const format::cutout::RigData* rig_ = nullptr;
    const format::cutout::PoseMemory* pose_ = nullptr;
};

} // namespace posepress::runtime
