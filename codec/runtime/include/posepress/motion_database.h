#pragma once

#include "detail/motion_layout.h"
#include "pack.h"

namespace posepress::runtime {

namespace format {
struct MotionAccess;
}

/// The last steps of decoding. A game leaves them on, except perhaps for characters too far away to be seen well.
struct Finishing {
    /// Joins neighbouring windows without a step in position or speed.
    bool mergesWindows = true;
    /// Bends the legs so that planted feet follow their own, more exact paths.
    bool plantsFeet = true;
};

/// Both frames are included.
struct FrameRange {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
};

/// A stretch of a motion that is stored by itself. It shares its last frame with the next.
struct MotionWindow {
    FrameRange frames;
    std::uint32_t cluster = 0;
};

/// A stretch in which a contact bone is planted. A long one is stored as several that share their end frames.
struct Plant {
    FrameRange frames;
    std::uint32_t contact = 0;
};

/// The decoded windows around the time that was sampled last, in memory that the caller owns. Give each playing
/// character its own, and use it from one thread at a time. It never changes a result, only how long it takes.
class MotionCache {
public:
    MotionCache() = default;
    /// `memory` has any alignment, at least MotionDatabase::cacheSizeBytes(), and outlives the cache.
    MotionCache(void* memory, std::size_t sizeBytes) noexcept : memory_(memory), sizeBytes_(sizeBytes) {}

    /// Motions are told apart by their address, so call this when other bytes take a pack's place in memory.
    void clear() noexcept { state_ = nullptr; }

private:
    friend class Motion;

    void* memory_ = nullptr;
    std::size_t sizeBytes_ = 0;
    detail::MotionState* state_ = nullptr;
};

/// One motion of a database, from MotionDatabase::openMotion. A view: the pack's bytes must outlive it.
/// Sampling never allocates, and any number of threads may sample one motion, each with its own cache.
class Motion {
public:
    [[nodiscard]] std::uint32_t boneCount() const noexcept { return skeleton_.boneCount(); }
    /// The skeleton's rest pose that gives this motion its bone lengths, and the bones that never move their place.
    [[nodiscard]] std::uint32_t restPoseIndex() const noexcept;

    /// Time works as it does for a Clip.
    [[nodiscard]] std::uint32_t frameCount() const noexcept;
    [[nodiscard]] float framesPerSecond() const noexcept;
    [[nodiscard]] double durationSeconds() const noexcept;
    [[nodiscard]] double frameSeconds(std::uint32_t frame) const noexcept;
    [[nodiscard]] Playhead locate(double seconds, Playback playback = Playback::Clamp) const noexcept;

    /// Writes boneCount() local transforms. False, with nothing written, if the cache is too small.
    [[nodiscard]] bool samplePose(Playhead playhead, MotionCache& cache, Transform* local,
                                  Finishing finishing = {}) const noexcept;

    /// For footsteps, or for a game's own IK. `contact` is below MotionDatabase::contactCount().
    [[nodiscard]] bool isPlanted(Playhead playhead, std::uint32_t contact) const noexcept;

    /// In order of contact, and then of time. Every index must be below its count.
    [[nodiscard]] std::uint32_t plantCount() const noexcept { return layout_.plants.rowCount; }
    [[nodiscard]] Plant plant(std::uint32_t index) const noexcept;
    [[nodiscard]] std::uint32_t windowCount() const noexcept { return layout_.windows.rowCount; }
    [[nodiscard]] MotionWindow window(std::uint32_t index) const noexcept;

private:
    friend struct format::MotionAccess;

    Skeleton skeleton_;
    detail::DatabaseLayout database_;
    detail::MotionLayout layout_;
};

/// Motions of one skeleton that were compressed together, in a pack whose content is Content::MotionDatabase. The bones
/// are those of Pack::skeleton(). A view: the pack's bytes must outlive it.
class MotionDatabase {
public:
    /// Checks what the motions share, but not the motions. On failure the database is empty.
    [[nodiscard]] Status open(const Pack& pack) noexcept;

    [[nodiscard]] std::uint32_t motionCount() const noexcept;
    [[nodiscard]] std::string_view motionName(std::uint32_t index) const noexcept;
    /// The motion's own share of the pack, without what all share.
    [[nodiscard]] std::uint32_t motionSizeBytes(std::uint32_t index) const noexcept;
    /// The motion's index, or notFound.
    [[nodiscard]] std::int32_t findMotion(std::string_view name) const noexcept;

    /// Checks one motion, in time proportional to its size. On failure `motion` is unchanged.
    [[nodiscard]] Status openMotion(std::uint32_t index, Motion& motion) const noexcept;
    [[nodiscard]] Status openMotion(std::string_view name, Motion& motion) const noexcept;

    /// What a MotionCache needs for any motion of this database.
    [[nodiscard]] std::size_t cacheSizeBytes() const noexcept;

    /// Contacts are the bones that can be planted: the feet, as a rule.
    [[nodiscard]] std::uint32_t contactCount() const noexcept;
    /// `contact` must be below contactCount().
    [[nodiscard]] std::uint32_t contactBone(std::uint32_t contact) const noexcept;
    [[nodiscard]] std::uint32_t clusterCount() const noexcept;

private:
    friend struct format::MotionAccess;

    Pack pack_;
    detail::DatabaseLayout layout_;
};

} // namespace posepress::runtime
