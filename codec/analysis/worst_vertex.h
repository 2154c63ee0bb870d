#pragma once

#include "codec/analysis/decoding.h"
#include "codec/core/work.h"

namespace posepress {

/// Where and when the skin is furthest from the original.
struct WorstVertex {
    /// Of the body's mesh, which lacks the ignored parts, or is a stand-in.
    std::size_t vertex = 0;
    /// The bone that weighs most on it, and its place in that bone's space.
    std::size_t bone = 0;
    Vec3 inBone;
    double seconds = 0;
    double errorMm = 0;
};

/// Against the source's curves by the seen measure, and otherwise against the sampled frames.
[[nodiscard]] WorstVertex findWorstVertex(const Decoding& decoding, const Work& work = {});

} // namespace posepress
