#pragma once

#include "codec/clip/source_clip.h"

namespace posepress {

/// One bone for each leg: by name, or else by the shape of the rest pose.
[[nodiscard]] std::vector<std::size_t> findFeet(const Rig& rig);

/// "LeftFoot down" where that bone lands on level ground and "LeftFoot up" where it lifts, in order of time. The clip
/// may travel or play in place.
[[nodiscard]] std::vector<ClipEvent> findFootContacts(const Rig& rig, const SourceClip& clip);

} // namespace posepress
