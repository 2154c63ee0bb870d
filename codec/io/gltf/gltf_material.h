#pragma once

#include "codec/io/gltf/gltf_accessor.h"
#include "codec/io/gltf/gltf_document.h"

namespace posepress {

/// Which coordinates a material's base colour texture takes, and how it moves them.
struct UvMapping {
    std::size_t set = 0;
    std::array<double, 2> offset{0, 0};
    std::array<double, 2> scale{1, 1};
    double radians = 0;

    /// From glTF's coordinates to a scene's, in which V runs upwards.
    [[nodiscard]] std::array<float, 2> map(float u, float v) const;
};

/// Gives the scene the file's materials with their base colours, and returns a mapping for each. Throws Error with the
/// cause.
std::vector<UvMapping> readGltfMaterials(const GltfDocument& document, GltfAccessors& accessors, Scene& scene);

} // namespace posepress
