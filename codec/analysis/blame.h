#pragma once

#include "codec/analysis/decoding.h"

namespace posepress {

/// What one bone's own tracks add to the error of itself or a descendant.
struct Blame {
    std::size_t bone = 0;
    /// Along the error. It is negative for a bone that makes up for others, and all add up to the error.
    double shareMm = 0;
    /// How far it moves the point, in whichever direction.
    double movesMm = 0;
};

/// For the bone's worst shell point at a frame: each ancestor from the root down, and last the bone itself.
[[nodiscard]] std::vector<Blame> blameAncestors(const Decoding& decoding, std::size_t bone, std::size_t frame);

} // namespace posepress
