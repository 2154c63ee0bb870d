#pragma once

#include "codec/analysis/decoding.h"

#include <posepress/skeleton.h>

namespace posepress {

/// One component of a track at every frame.
struct CurvePair {
    std::vector<float> original;
    std::vector<float> decoded;
};

/// A track as a graph editor shows it. A rotation gives Euler angles in degrees (about x, then y, then z) that run on
/// past a whole turn, a translation x, y and z in centimetres, a scale its three factors, and a weight one curve.
[[nodiscard]] std::vector<CurvePair> trackCurves(const Decoding& decoding, Track track);

/// Where a bone's joint is in object space at each frame of `timing` from `firstFrame` to `lastFrame`.
[[nodiscard]] std::vector<Vec3> jointPath(const runtime::Skeleton& skeleton, const runtime::Clip& clip,
                                          const FrameTiming& timing, std::size_t bone, std::size_t firstFrame,
                                          std::size_t lastFrame);

} // namespace posepress
