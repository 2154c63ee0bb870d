#pragma once

#include "codec/clip/match/bone_names.h"

/// Whether two rigs are one character's.
namespace posepress {

[[nodiscard]] inline std::optional<std::size_t> parentBone(const Rig& rig, std::size_t bone) {
    const int parent = rig.bones[bone].parent;
    return parent == noParent ? std::nullopt : std::optional(static_cast<std::size_t>(parent));
}

/// By their names. It leaves out the bones that exporters hang wherever they like: cameras, props and meshes with
/// morph targets, if they have no children.
[[nodiscard]] BoneMatches matchBones(const Rig& rig, const Rig& other);

/// Where each bone stands among those that have a match.
struct MatchedKin {
    MatchedKin(const Rig& rig, const BoneMatches& matches);

    /// The nearest such ancestor.
    BoneMatches above;
    /// How many descendants have a match.
    std::vector<std::size_t> countBelow;
};

/// Nothing if the two differ only in how they were saved: in prefixes, in the nodes above the skeleton, and in bones
/// at its ends. Otherwise what tells `rig` from `other`, such as "it has an extra bone 'Tail'".
[[nodiscard]] std::optional<std::string> firstDifference(const Rig& rig, const Rig& other);

} // namespace posepress
