#pragma once

#include "codec/analysis/decoding.h"
#include "codec/clip/error_map.h"

namespace posepress {

/// Laid out as an error map. The rows of morph targets are zero.
struct AngleMap {
    std::size_t frameCount = 0;
    std::size_t rowCount = 0;
    std::vector<float> errorsDegrees;
};

/// The angle between each bone's original and decoded orientation in object space.
[[nodiscard]] AngleMap measureRotationError(const Decoding& decoding, const Work& work = {});

/// The error of the clip's body alone at whole frames, morphed and skinned. A bone's row has the worst of the vertices
/// that it weighs on most, and a morph target's row the worst of those that it moves. A row without vertices is zero.
[[nodiscard]] ErrorMap measureSkinError(const Decoding& decoding, const Work& work = {});

} // namespace posepress
