#pragma once

#include "clip.h"
#include "skeleton.h"

namespace posepress::runtime {

enum class LayerMode : std::uint8_t {
    /// All such layers are averaged by their weights, which need not add up to one.
    Blend,
    /// It replaces that share of what is there, from 0 to 1.
    Override,
    /// It holds differences, as an additive clip does: its rotation follows the bone's, its translation and morph
    /// weights are added, and its scale multiplies.
    Additive
};

/// One clip's part in a pose. A layer whose weight is not above zero is left out, and costs nothing.
struct Layer {
    const Clip* clip = nullptr;
    Playhead playhead = {};
    float weight = 1;
    LayerMode mode = LayerMode::Blend;
    /// If not null, what the weight is multiplied by: a number from 0 to 1 for each bone, and for each morph target.
    const float* mask = nullptr;
    const float* morphMask = nullptr;
    /// In place of a clip: a pose of your own, such as a ragdoll's. Without weights, it leaves morph targets alone.
    const Transform* pose = nullptr;
    const float* weights = nullptr;
};

/// Room for a skeleton's boneCount() transforms and morphCount() weights. Morph targets are passed over if `weights`
/// is null.
struct PoseBuffer {
    Transform* local = nullptr;
    float* weights = nullptr;
};

/// Samples and blends any number of layers: first those that blend, then the others in their order. What no blending
/// layer has weight on starts from the rest pose.
///
/// `scratch` holds one layer at a time, and needs weights if `pose` has them. Returns false, and writes nothing, if a
/// layer has neither a pose nor a clip that fits the skeleton.
[[nodiscard]] bool blendLayers(const Skeleton& skeleton, const Layer* layers, std::uint32_t layerCount, PoseBuffer pose,
                               PoseBuffer scratch, Decoder decoder = Decoder::Fastest) noexcept;

/// Sets a bone's place in a mask, and those of all below it.
void setBranch(const Skeleton& skeleton, std::uint32_t bone, float value, float* mask) noexcept;

} // namespace posepress::runtime
