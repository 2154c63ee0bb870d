#pragma once

#include "codec/clip/match/bone_names.h"
#include "codec/clip/source_player.h"

namespace posepress {

/// For each bone of `rig` and then each morph target, the row of `other` that has its name.
[[nodiscard]] BoneMatches matchRows(const Rig& rig, const Rig& other);

/// Plays on one rig what was made for another. Bones that both have are in the same place in object space, whatever
/// lies between them. The others stay at rest.
[[nodiscard]] PosePlayer onRig(PosePlayer player, const Rig& from, const Rig& to);

} // namespace posepress
