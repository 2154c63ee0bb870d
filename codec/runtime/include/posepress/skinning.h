#pragma once

#include "skeleton.h"

namespace posepress::runtime {

/// What binds a mesh to a skeleton. A view of the caller's arrays.
struct Skin {
    /// Affine, one for each joint of the mesh.
    const Matrix* inverseBinds = nullptr;
    /// The bone of each joint. Null if joints are numbered as the bones are.
    const std::uint16_t* bones = nullptr;
    std::uint32_t jointCount = 0;
};

/// Writes a matrix for each joint: that of its bone, from Skeleton::localToWorld, times its inverse bind.
void skinningMatrices(const Skin& skin, const Matrix* world, Matrix* skinning,
                      Decoder decoder = Decoder::Fastest) noexcept;

/// The subset of some bones and all their ancestors. It is a view of `bones`, which needs room for boneCount().
[[nodiscard]] BoneSubset chooseBones(const Skeleton& skeleton, const std::uint16_t* wanted, std::uint32_t wantedCount,
                                     std::uint16_t* bones) noexcept;

/// The same skin on a subset of the bones. A joint whose bone is left out follows its nearest ancestor in the subset,
/// as `heldPose` has it. The result is a view of the last two arrays, which need room for every joint.
///
/// Returns a skin without joints if the subset leaves out the root of a joint's bone.
[[nodiscard]] Skin reduceSkin(const Skeleton& skeleton, const Skin& skin, BoneSubset subset, const Transform* heldPose,
                              Matrix* inverseBinds, std::uint16_t* bones) noexcept;

} // namespace posepress::runtime
