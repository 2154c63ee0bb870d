#pragma once

#include <posepress/transform.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace posepress {

using runtime::Matrix;
using runtime::Quat;
using runtime::Transform;
using runtime::Vec3;

inline constexpr int noParent = -1;

struct Bone {
    std::string name;
    int parent = noParent;
    Transform rest = {};
    /// Where a bone without children ends, in its own space. It is only drawn.
    std::optional<Vec3> tip = std::nullopt;
};

struct MorphTarget {
    std::string name;
    /// The bone that carries the target's mesh.
    std::size_t bone = 0;
    float restWeight = 0;
    /// How far a weight of 1 moves the furthest vertex, in object space. It turns an error in weight into a distance.
    float reachMetres = 0.1F;
};

/// What clips animate. Parents come before their children. Bone names are unique, and so are morph target names.
struct Rig {
    std::vector<Bone> bones;
    std::vector<MorphTarget> morphs;
};

enum class Channel : std::uint8_t { Rotation, Translation, Scale, Weight };

/// One channel of one bone, or the weight of one morph target.
struct Track {
    Channel channel = Channel::Rotation;
    /// A morph target's index for Channel::Weight, otherwise a bone's.
    std::size_t target = 0;

    bool operator==(const Track&) const = default;
};

/// 4 for a rotation (x, y, z, w), 1 for a weight, otherwise 3.
[[nodiscard]] constexpr std::size_t componentCount(Channel channel) {
    return channel == Channel::Rotation ? 4 : channel == Channel::Weight ? 1 : 3;
}

/// Rotation, translation and scale of each bone, then each morph weight: the order in which packs number tracks.
[[nodiscard]] std::vector<Track> allTracks(const Rig& rig);

/// For each bone, whether it carries at least half of the skeleton, as the root and the hips do and limbs do not.
[[nodiscard]] std::vector<bool> trunkBones(const Rig& rig);

/// "rotation of bone 'Hips'", for messages.
[[nodiscard]] std::string describe(const Rig& rig, Track track);

} // namespace posepress
