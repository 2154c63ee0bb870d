#pragma once

#include "codec/clip/asset.h"

namespace posepress {

struct TransferredMesh {
    Mesh mesh;
    /// The donor's bones that carry vertices and that the rig lacks.
    std::vector<std::string> missingBones;
};

/// The donor's mesh on another rig, with bones and morph targets matched by name. A namespace in front of a name, as in
/// "mixamorig:Hips", need not match. A missing bone's vertices follow its nearest ancestor that is there, or else the
/// rig's first bone. Throws Error if no bone with vertices matches.
[[nodiscard]] TransferredMesh transferMesh(const Asset& donor, const Rig& rig);

} // namespace posepress
