#pragma once

#include "codec/io/glb/glb_file.h"

namespace posepress {

/// A scene's nodes, in their order, with its meshes, skins, morph targets and materials, and without its clips.
[[nodiscard]] GlbFile glbOfScene(Scene scene, const SourceFile& source, std::vector<std::string>& warnings);

/// Leaves out the parts that have glTF's defaults.
void setNodeTransform(Json& node, const Transform& transform);

/// Puts a new node above some of the file's roots, in each scene that has one of them, and gives its place.
std::size_t addNodeAbove(GlbFile& file, const std::vector<std::size_t>& roots, const std::string& name,
                         const Transform& transform = {});

} // namespace posepress
