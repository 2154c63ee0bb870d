#pragma once

#include "codec/clip/mesh.h"
#include "codec/io/files.h"
#include "codec/io/unpacked_clip.h"

#include <functional>

namespace posepress {

/// A binary glTF file with one node for each bone, in the rig's order, one skin that lists them all, and one animation
/// for each clip. A track that never leaves the rig's rest pose gets no channel, and one that never changes gets only
/// its end keys.
///
/// Root motion moves a further node above all bones, and events go into their animation's extras.
///
/// A mesh goes on a further node, with all morph targets. Without one, each bone that carries morph targets gets a
/// mesh of a single point, since glTF has weights only on meshes. Throws Error past the 4 GiB that a GLB can hold.
[[nodiscard]] Bytes toGlb(const Rig& rig, std::size_t clipCount, const std::function<UnpackedClip(std::size_t)>& clipAt,
                          const Mesh& mesh = {});
[[nodiscard]] inline Bytes toGlb(const Rig& rig, std::span<const Clip> clips, const Mesh& mesh = {}) {
    return toGlb(
        rig, clips.size(), [&](std::size_t clip) { return UnpackedClip{clips[clip]}; }, mesh);
}

} // namespace posepress
