#pragma once

#include "codec/io/gltf/gltf_material.h"
#include "codec/io/json_object.h"
#include "codec/io/scene/scene.h"

namespace posepress {

/// A primitive's triangles; nothing for points and lines. Its targets become shapes of the scene's morphs from
/// `firstMorph` on, and `joints` is the skin of its node, if any. The caller sets the part's node.
[[nodiscard]] std::optional<MeshPart> readPrimitive(GltfAccessors& accessors, const JsonObject& primitive,
                                                    std::span<const MeshPart::Joint> joints, std::size_t firstMorph,
                                                    const std::optional<std::vector<UvMapping>>& mappings);

} // namespace posepress
