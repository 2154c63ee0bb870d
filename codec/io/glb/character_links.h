#pragma once

#include "codec/clip/match/clip_transfer.h"
#include "codec/io/scene/scene.h"

#include <map>

namespace posepress {

/// Which nodes of a character's file the clips drive.
struct NodeLinks {
    /// By node, in the order of the scene.
    std::map<std::size_t, std::size_t> bones;
    /// By node: for each of its morphs, a morph target of the clips' rig.
    std::map<std::size_t, std::vector<std::optional<std::size_t>>> morphs;
    /// For each file of clips, and each bone of their rig: the space of the node that follows it.
    std::vector<std::vector<Transform>> frames;
};

/// By names, as when a mesh is lent. The files share one rig. Throws Error with the cause.
[[nodiscard]] NodeLinks linkCharacter(const Scene& character, std::span<const Asset> files);

} // namespace posepress
