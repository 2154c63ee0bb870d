#pragma once

#include "codec/clip/asset.h"

#include <memory>
#include <span>

namespace posepress {

struct LentMeshes {
    /// For each borrower. Those whose bones have the same spaces share one.
    std::vector<std::shared_ptr<const Mesh>> meshes;
    /// What was matched and what was left over, unless the rigs are the same.
    std::vector<std::string> warnings;
};

/// The donor's mesh on files that have the same bones as each other. Bones are matched as those of clips are, and the
/// mesh is bound to each file's scale and axes. A missing bone's vertices follow its nearest ancestor that is there,
/// or else the first bone. Throws Error if no bone with vertices matches.
[[nodiscard]] LentMeshes lendMesh(const Asset& donor, std::span<const Asset> borrowers);

} // namespace posepress
