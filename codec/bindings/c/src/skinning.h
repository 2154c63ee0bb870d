#pragma once

#include <posepress-c/skinning.h>

namespace posepress::c_api {

/// Null passes. Missing ancestors are not looked for: it takes a search for each bone, and no memory is at risk.
ppk_status checkSubset(const ppk_subset* subset, uint32_t boneCount) noexcept;
ppk_status checkSkin(const ppk_skin* skin, uint32_t boneCount) noexcept;

} // namespace posepress::c_api
