#pragma once

#include "codec/clip/source_clip.h"
#include "codec/io/fbx/fbx_model.h"

namespace posepress {

/// What takes can animate. A clip's tracks point into these lists.
struct FbxTargets {
    std::vector<FbxModel> models;
    /// One blend shape channel for each morph.
    std::vector<const FbxObject*> morphs;
};

/// Evaluates a take at each of its frames, because FBX curves act on Euler angles and pivots and so have no equal
/// among Curves. Gives nothing for a take without keys. Throws Error past the input limits.
[[nodiscard]] std::optional<SourceClip> bakeFbxTake(const FbxDocument& document, const FbxObject& take,
                                                    const FbxTargets& targets, FbxPoser& poser,
                                                    std::vector<std::string>& warnings);

} // namespace posepress
