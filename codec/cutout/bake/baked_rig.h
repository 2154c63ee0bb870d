#pragma once

#include "codec/core/container.h"
#include "codec/cutout/error_gauge.h"
#include "codec/cutout/key_poses.h"

namespace posepress::cutout {

class PosedRig;
struct LocalPose;

/// What a bone's values in the pack are relative to.
enum class Basis : std::uint8_t {
    /// Its parent, as in the source.
    Own,
    /// Its parent's whole matrix, although in the source it inherits less.
    Parent,
    /// Its axes are in the world, since its parent's would not carry them well. Its position is in its parent.
    WorldAxes,
    World
};

/// What all animations of a rig are baked against.
struct BakedRig {
    /// Its animations have all their motion in their curves.
    Armature source;
    std::vector<Basis> bases = {};
    /// For each bone, whether it can move in the pack without keys of its own.
    std::vector<bool> areSolved = {};
    KeyedArmature keyed = {};
    PackEntry entry = {};
    std::vector<Outline> outlines = {};
};

/// Throws Error past the limits.
[[nodiscard]] BakedRig planBaking(Armature armature, const Work& work);

/// In order: 0, the end, and every frame between them at which something has a key.
[[nodiscard]] std::vector<float> keyFramesOf(const Animation& animation);
/// Those, and the whole frames that are not close to one.
[[nodiscard]] std::vector<float> withWholeFrames(std::span<const float> keyFrames);
/// Both sides of each of those, and the middles between them: enough to learn roughly how a rig moves.
[[nodiscard]] std::vector<Instant> glancesAt(const Animation& animation);

[[nodiscard]] LocalPose packedPose(const PosedRig& posed, std::size_t bone, Basis basis);

} // namespace posepress::cutout
