#pragma once

#include "codec/io/unpacked_clip.h"

#include <map>

namespace tinygltf {
class Model;
}

namespace posepress {

/// For each node whose mesh has morph targets, which of the rig's they are.
using MorphsByNode = std::map<int, std::vector<std::size_t>>;

/// Adds a clip to a model whose first nodes are the rig's bones.
void addAnimation(tinygltf::Model& model, const Rig& rig, const MorphsByNode& morphs, const UnpackedClip& clip);

} // namespace posepress
