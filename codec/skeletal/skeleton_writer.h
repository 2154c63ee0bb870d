#pragma once

#include "codec/clip/rig.h"
#include "codec/core/byte_writer.h"
#include "codec/core/container.h"

#include <map>

namespace posepress {

/// Collects the rest poses of a pack, each once, and writes its skeleton.
class SkeletonWriter {
public:
    /// Gives the index of the rig's rest pose. Throws Error past the format's limit.
    std::uint16_t addRestPose(const Rig& rig);
    /// With the names and parents of this rig, which all that were added share.
    [[nodiscard]] PackEntry entry(const Rig& rig) const;

private:
    std::map<std::string, std::size_t> indices_;
    std::vector<Transform> bones_;
    std::vector<float> weights_;
};

} // namespace posepress
