#pragma once

#include "codec/clip/clip.h"
#include "codec/core/work.h"
#include "codec/skeletal/gltf/stored_keys.h"
#include "codec/skeletal/settings.h"

namespace posepress {

struct FittedChannel {
    /// The weights of a mesh share a channel, which is known by the first of them.
    Track track;
    StoredKeys keys;
};

/// The tracks of the channel that is known by this one.
[[nodiscard]] std::vector<Track> tracksOfChannel(const Rig& rig, Track first);
/// Every channel that a rig has. The morph targets of one bone must lie together.
[[nodiscard]] std::vector<Track> allChannels(const Rig& rig);

/// Chooses keys and bits for the curves of a clip's source, with which a glTF viewer keeps the seen tolerance. Channels
/// that can stay at rest are left out. Where floats are too coarse for the tolerance, the curves are kept as they are.
[[nodiscard]] std::vector<FittedChannel> fitChannels(const Rig& rig, const Clip& clip,
                                                     const CompressionSettings& settings, GltfPacking packing,
                                                     const Work& work = {});

} // namespace posepress
