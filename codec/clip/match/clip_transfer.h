#pragma once

#include "codec/clip/source_clip.h"

/// Plays a clip on another saving of its skeleton, so that every joint that the two share moves just as before.
namespace posepress {

struct BoneLink {
    std::size_t bone = 0;
    /// The follower's space in that of `bone`: a turn and an even scale.
    Transform frame = {};
};

/// For each bone and morph target of one rig, what it follows in another. The rest stay at rest.
struct RigLinks {
    std::vector<std::optional<BoneLink>> bones;
    std::vector<std::optional<std::size_t>> morphs;
};

/// The links from `followed` back to its follower.
[[nodiscard]] RigLinks reversed(const RigLinks& links, const Rig& followed);

/// Whether a follower's bone can take its local transform from the other rig as it is.
[[nodiscard]] bool followsDirectly(const Rig& followed, const Rig& follower, const RigLinks& links, std::size_t bone);

/// Only the curves, and what the clip is called and lasts. Throws Error for a bone that cannot follow.
[[nodiscard]] SourceClip transferClip(const SourceClip& clip, const Rig& followed, const Rig& follower,
                                      const RigLinks& links);

} // namespace posepress
