#pragma once

#include "codec/io/collada/collada_channels.h"

namespace posepress {

/// Channels that play together, and the part of the file's timeline that they play.
struct ColladaClip {
    /// Empty for one that is to be called after its file.
    std::string name;
    /// At least one. Of two that set the same value, the later counts.
    std::vector<const ColladaDriver*> drivers;
    double startSeconds = 0;
    double endSeconds = 0;
};

/// The clips that the file lists. Without a list all animations are one clip, unless they compete for a value.
[[nodiscard]] std::vector<ColladaClip> findColladaClips(ColladaDocument& document, const ColladaChannels& channels,
                                                        std::vector<std::string>& warnings);

} // namespace posepress
