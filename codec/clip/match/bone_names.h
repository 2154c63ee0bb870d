#pragma once

#include "codec/clip/rig.h"

namespace posepress {

/// For each bone of one rig, its counterpart in another.
using BoneMatches = std::vector<std::optional<std::size_t>>;

/// "Hips" for "mixamorig:Hips" and "Armature|Hips".
[[nodiscard]] std::string_view withoutNamespace(std::string_view name);
/// Without the name of its mesh, which importers put in front if the file has the shape on several meshes.
[[nodiscard]] std::string_view shapeNameOf(const Rig& rig, const MorphTarget& morph);

/// What exporters leave alone in a name: it has no namespace, capitals or punctuation.
[[nodiscard]] std::string looseName(std::string_view name);

/// Pairs equal names, then equal loose names, then those that are equal without a prefix that most bones of a rig
/// have, such as "Bip01 ". A loose name that several bones have pairs none of them.
[[nodiscard]] BoneMatches matchNames(const Rig& rig, const Rig& other);

/// The same pairs, seen from the other rig.
[[nodiscard]] BoneMatches inverted(const BoneMatches& matches, std::size_t otherBoneCount);
[[nodiscard]] std::size_t matchCount(const BoneMatches& matches);

} // namespace posepress
