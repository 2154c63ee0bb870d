#pragma once

#include <posepress-c/skinning.h>
#include <posepress/skeleton.h>

namespace posepress::c_api {

/// Null passes.
ppk_status checkSubset(const ppk_subset* subset, const runtime::Skeleton& skeleton) noexcept;
ppk_status checkSkin(const ppk_skin* skin, uint32_t boneCount) noexcept;
/// The skin and the subset must each be sound.
ppk_status checkSkinIsOn(const ppk_skin& skin, const ppk_subset& subset) noexcept;

} // namespace posepress::c_api
