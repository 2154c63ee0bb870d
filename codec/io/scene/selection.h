#pragma once

#include "codec/io/scene/scene.h"

namespace posepress {

/// Where a scene's nodes and morphs are in its rig, for those that are. Both keep their order.
struct Selection {
    std::vector<std::optional<std::size_t>> boneOfNode;
    std::vector<std::optional<std::size_t>> targetOfMorph;
};

/// Bones are the joints, the animated nodes, their descendants without geometry, and the ancestors of all these.
/// A node with an animated morph counts as animated, and all of its morphs become morph targets.
[[nodiscard]] Selection selectRig(const Scene& scene);

} // namespace posepress
