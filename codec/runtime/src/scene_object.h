#pragma once

#include "cutout_data.h"

#include <posepress/scene.h>

namespace posepress::runtime {

/// One object's pose and place. The scene keeps the links between objects.
struct alignas(64) Scene::Object {
    static constexpr std::uint32_t none = ~0U;

    // A crowd of free objects reads only this first cache line.
    /// Null unless it is a 2D rig.
    const format::cutout::RigData* rig = nullptr;
    /// The row of an animation that its slots are known to show, with that animation's still colours.
    const std::uint16_t* shownRow = nullptr;
    const format::cutout::AnimationData* animation = nullptr;
    /// Where it was last in that.
    std::uint32_t keyPose = 0;
    void* pose = nullptr;
    double seconds = 0;
    float speed = 1;
    std::uint32_t parent = none;
    std::uint32_t firstChild = none;
    Playback playback = Playback::Clamp;
    bool isAlive = false;
    std::uint8_t fadeCount = 0;

    const Skeleton* skeleton = nullptr;
    const Clip* clip = nullptr;
    /// That of a free object is its placement.
    Matrix world;
    Matrix placement;
    Marker marker;
    std::size_t poseBytes = 0;
    std::uint32_t generation = 0;
    /// Among its parent's children. Gaps are chained through `next`.
    std::uint32_t previous = none, next = none;
    /// The way back down, while its ancestry is being placed.
    std::uint32_t below = none;

    /// An animation on its way out. `share` is that of the next one, and rises to 1.
    struct Fade {
        const format::cutout::AnimationData* animation = nullptr;
        double seconds = 0;
        float share = 0, sharePerSecond = 0;
        Playback playback = Playback::Clamp;
    };
    static constexpr std::size_t maxFades = 3;
    /// Oldest first.
    Fade fades[maxFades];
    /// The way that the last update went, if the animation has events.
    double passedFromSeconds = 0, passedToSeconds = 0;

    [[nodiscard]] static std::size_t poseBytesFor(const Skeleton& skeleton) noexcept;
    [[nodiscard]] static std::size_t poseBytesFor(const format::cutout::RigData& rig) noexcept;

    /// A skeleton's pose is its matrices, then its transforms, then its weights.
    [[nodiscard]] Matrix* matrices() const noexcept { return static_cast<Matrix*>(pose); }
    [[nodiscard]] Transform* transforms() const noexcept {
        return reinterpret_cast<Transform*>(matrices() + skeleton->boneCount());
    }
    [[nodiscard]] float* weights() const noexcept {
        return reinterpret_cast<float*>(transforms() + skeleton->boneCount());
    }

    void animate(double elapsedSeconds) noexcept;
    /// The frame must be there but for its bones.
    void holdRigPose(const float* values) noexcept;
    /// Moves the time of its animation on, and gives where that is.
    Playhead moveRigOn(double elapsedSeconds) noexcept;
    void startFade(double fadeSeconds) noexcept;

    [[nodiscard]] bool hasBone(std::int32_t bone) const noexcept;
    /// The marker's bone must be one that this has.
    [[nodiscard]] Matrix worldOf(const Marker& place) const noexcept;

private:
    void moveFadesOn(double elapsedSeconds) noexcept;
    void sampleFades(const format::cutout::PoseMemory& memory) const noexcept;
};

} // namespace posepress::runtime
