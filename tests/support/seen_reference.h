#pragma once

#include "codec/clip/asset.h"

#include <posepress/clip.h>

namespace posepress::testing {

/// The seen error of an asset's first clip by brute force: every vertex and shell point, at each key and at `timeCount`
/// times across the clip. It shares no code with the product's measure.
[[nodiscard]] double referenceSeenMm(const Asset& asset, const runtime::Clip& decoded, std::size_t timeCount = 997);

/// With one clip, and no mesh.
[[nodiscard]] Asset animated(Rig rig, std::vector<Curve> curves);

/// Gives each bone a cloud of vertices out to `radiusMetres`, half of them shared with its parent, and lets each morph
/// target move every third vertex by up to that much.
[[nodiscard]] Asset withSkin(Asset asset, std::size_t verticesPerBone, float radiusMetres);

} // namespace posepress::testing
