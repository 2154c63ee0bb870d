#pragma once

#include "cutout.h"

namespace posepress::runtime {

/// Names an object of a Scene. Once that is removed it names nothing, even if another takes its place.
struct ObjectId {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    /// False for the default, which is also what a failure to add an object gives.
    explicit operator bool() const noexcept { return generation != 0; }
    bool operator==(ObjectId other) const noexcept { return index == other.index && generation == other.generation; }
    bool operator!=(ObjectId other) const noexcept { return !(*this == other); }
};

/// Where an object is once it has been attached or detached.
enum class Placing : std::uint8_t {
    /// Exactly on the marker, or at the world's origin.
    Snap,
    /// Where it was in the world, so that it does not jump.
    Stay
};

enum class AttachStatus : std::uint8_t {
    Ok,
    NoSuchObject,
    NoSuchBone,
    /// The object would hang from itself.
    Cycle,
    /// The marker is scaled to nothing, so no placement on it leaves the object where it is.
    Collapsed
};

/// Objects that play 3D clips, 2D rigs or nothing, and may hang from each other. A 2D rig lies in its object's XY
/// plane. Skeletons, clips and rigs must outlive the objects that use them, and skeletons and clips must not move.
///
/// Only reserve() and the calls that add objects allocate. Those, remove(), attach() and detach() need the scene to
/// themselves. Any other call may run on several threads at once, for different objects or ranges that do not overlap.
/// Calls for an object that does not exist do nothing, and give false, null or a default.
class Scene {
public:
    explicit Scene(const Allocator& allocator = {}) noexcept : allocator_(allocator) {}
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    ~Scene();

    /// Makes room for this many objects, so that the list need not grow. False when there is no memory.
    bool reserve(std::uint32_t objectCount) noexcept;
    /// An object without bones: a pivot, a group, or something that the game draws itself.
    [[nodiscard]] ObjectId addNull() noexcept;
    /// These start in the rest pose.
    [[nodiscard]] ObjectId add(const Skeleton& skeleton) noexcept;
    [[nodiscard]] ObjectId add(const CutoutRig& rig) noexcept;
    /// What hangs from it stays where it is in the world.
    void remove(ObjectId id) noexcept;
    [[nodiscard]] bool contains(ObjectId id) const noexcept { return find(id) != nullptr; }

    /// These pose the object at once. They give false for a clip or animation that does not fit its bones.
    bool play(ObjectId id, const Clip& clip, Playback playback, double startSeconds = 0) noexcept;
    bool play(ObjectId id, const CutoutAnimation& animation, Playback playback, double startSeconds = 0) noexcept;
    /// Cross-fades from what a 2D rig is playing, which goes on meanwhile, as do up to two fades that are not over yet.
    /// If it is playing nothing, this is play().
    bool fadeTo(ObjectId id, const CutoutAnimation& animation, Playback playback, double fadeSeconds,
                double startSeconds = 0) noexcept;
    /// Those of a 2D rig's newest animation that the last update passed.
    [[nodiscard]] EventRange events(ObjectId id) const noexcept;
    /// As in CutoutPose.
    bool setSkin(ObjectId id, std::uint32_t skin) noexcept;
    bool addSkin(ObjectId id, std::uint32_t skin) noexcept;
    /// 1 at first. 0 pauses, and below that it plays backwards.
    void setSpeed(ObjectId id, float speed) noexcept;
    /// The time in what is playing, within its duration.
    [[nodiscard]] double seconds(ObjectId id) const noexcept;

    /// These stop what is playing, and hold a pose of the caller's own, which is copied. `local` has a transform for
    /// each bone, and `weights`, unless null, one for each morph target.
    bool setPose(ObjectId id, const Transform* local, const float* weights = nullptr) noexcept;
    bool setPose(ObjectId id, const CutoutPose& pose) noexcept;

    /// Relative to the marker that the object hangs from, or else to the world. It must be affine.
    void setPlacement(ObjectId id, const Matrix& placement) noexcept;
    [[nodiscard]] Matrix placement(ObjectId id) const noexcept;

    /// Hangs `child` from a marker of `parent`, in place of any that it hung from. On failure nothing changes.
    [[nodiscard]] AttachStatus attach(ObjectId child, ObjectId parent, const Marker& marker,
                                      Placing placing = Placing::Snap) noexcept;
    void detach(ObjectId id, Placing placing = Placing::Stay) noexcept;
    [[nodiscard]] ObjectId parent(ObjectId id) const noexcept;

    /// Ranges run from 0 up to this, and may be split anywhere. It counts the gaps that removed objects leave.
    [[nodiscard]] std::uint32_t size() const noexcept { return size_; }
    /// Moves time on, and poses and places each free object of the range, and after it all that hangs from it.
    void update(std::uint32_t first, std::uint32_t count, double elapsedSeconds) noexcept;
    void update(double elapsedSeconds) noexcept { update(0, size_, elapsedSeconds); }
    /// update() in two steps, which share out the work evenly when much hangs from few objects. Every range must be
    /// animated before any is placed.
    void animate(std::uint32_t first, std::uint32_t count, double elapsedSeconds) noexcept;
    void place(std::uint32_t first, std::uint32_t count) noexcept;

    /// From the object's space to the world's, as of the last update.
    [[nodiscard]] Matrix world(ObjectId id) const noexcept;
    [[nodiscard]] Matrix world(ObjectId id, const Marker& marker) const noexcept;
    /// A skeleton's bones in the object's space, and its morph weights. They stay in place until it is removed.
    [[nodiscard]] const Matrix* bones(ObjectId id) const noexcept;
    [[nodiscard]] const float* weights(ObjectId id) const noexcept;
    /// The same for a 2D rig.
    [[nodiscard]] CutoutFrame frame(ObjectId id) const noexcept;
    /// A 2D rig's triangles in the world's XY plane, as in CutoutPose.
    [[nodiscard]] CutoutCounts draw(ObjectId id, const CutoutBuffers& buffers) const noexcept;

private:
    struct Object;
    class Crowd;

    [[nodiscard]] Object* find(ObjectId id) const noexcept;
    [[nodiscard]] Object* addObject(std::size_t poseBytes) noexcept;
    [[nodiscard]] ObjectId idOf(const Object& object) const noexcept;
    void unlink(Object& child) noexcept;
    void placeObject(Object& object) noexcept;
    /// Brings the world matrices of an object and its ancestors up to date.
    void placeAncestry(Object& object) noexcept;
    template <typename Visit>
    void visitTrees(std::uint32_t first, std::uint32_t count, const Visit& visit) noexcept;

    Allocator allocator_;
    Object* objects_ = nullptr;
    std::uint32_t size_ = 0;
    std::uint32_t capacity_ = 0;
    std::uint32_t firstGap_ = ~0U;
};

} // namespace posepress::runtime
