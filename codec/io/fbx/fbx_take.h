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

/// A blend shape channel's weight where no take sets it, in percent.
[[nodiscard]] double restingPercent(const FbxObject& channel);

/// Evaluates each take that has keys at each of its frames, because FBX curves act on Euler angles and pivots and so
/// have no equal among Curves. Throws Error past the input limits, before it evaluates any.
[[nodiscard]] std::vector<SourceClip> bakeFbxTakes(const FbxDocument& document, const FbxTargets& targets,
                                                   FbxPoser& poser, std::vector<std::string>& warnings);

} // namespace posepress
