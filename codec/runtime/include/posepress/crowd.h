#pragma once

#include "layers.h"
#include "skinning.h"

namespace posepress::runtime {

/// All that takes one character from its playheads to its matrices. It owns nothing, and keeps nothing between calls.
struct Character {
    const Skeleton* skeleton = nullptr;
    const Layer* layers = nullptr;
    std::uint32_t layerCount = 0;
    /// For a distant character. Its skin must then be on these bones alone, as reduceSkin makes it.
    BoneSubset subset = {};
    Skin skin = {};

    /// What to write, each of which may be null: a matrix for each joint of the skin, one for each bone, and the morph
    /// weights.
    Matrix* skinning = nullptr;
    Matrix* world = nullptr;
    float* weights = nullptr;
};

/// One thread's working memory, with room for the largest skeleton of a crowd.
struct CrowdScratch {
    Transform* local = nullptr;
    PoseBuffer layer = {};
    Matrix* world = nullptr;
};

/// Blends, places and skins each character. A job system may split a crowd anywhere, and gets the same bits.
/// Returns how many it posed: a character whose layers do not fit its skeleton is passed over.
std::uint32_t poseCharacters(const Character* characters, std::uint32_t count, const CrowdScratch& scratch,
                             Decoder decoder = Decoder::Fastest) noexcept;

} // namespace posepress::runtime
