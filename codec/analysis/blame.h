#pragma once

#include "codec/analysis/decoding.h"

namespace posepress {

/// What the tracks of one bone, or the weight of one morph target, add to the error of a point.
struct Blame {
    /// Of an error map.
    std::size_t row = 0;
    /// Along the error. It is negative for a bone that makes up for others, and all add up to the error.
    double shareMm = 0;
    /// How far it moves the point, in whichever direction.
    double movesMm = 0;
};

/// For the point and the time that give the bone's entry at a frame of the error map: every bone that moves the point,
/// from the root down, then the morph targets that do, and last the bone itself.
[[nodiscard]] std::vector<Blame> blameAncestors(const Decoding& decoding, std::size_t bone, std::size_t frame);

} // namespace posepress
