#pragma once

#include "codec/io/fbx/fbx_document.h"
#include "codec/io/scene/scene.h"

namespace posepress {

[[nodiscard]] SceneMaterial readFbxMaterial(const FbxObject& material, FbxForm form);

} // namespace posepress
