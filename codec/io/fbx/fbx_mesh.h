#pragma once

#include "codec/io/fbx/fbx_model.h"
#include "codec/io/scene/scene.h"

namespace posepress {

/// One for each of the model's morphs, in their order.
[[nodiscard]] std::vector<const FbxObject*> shapeChannelsOf(const FbxObject& model);

/// Adds the meshes that a bone moves to a scene that has a node for each model, and its morphs and clips. Warns of what
/// they lack. Throws Error for a mesh that is damaged, or repeated out of all proportion to the file.
void readFbxMeshes(std::span<const FbxModel> models, const SourceFile& file, FbxForm form, Scene& scene);

} // namespace posepress
