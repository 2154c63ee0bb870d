#pragma once

#include "codec/clip/geometry.h"

namespace posepress {

/// Where a bone's error is measured: one point on each of its axes, this far from the joint in the bone's own units.
using Shell = Eigen::Vector3d;

/// For each bone, the shell whose points lie its distance from the joint at rest, whatever the rig's scale.
[[nodiscard]] std::vector<Shell> shells(const Rig& rig, std::span<const double> distancesMetres);

/// The largest distance between a shell's points under two object-space transforms.
[[nodiscard]] double shellErrorMetres(const Affine& original, const Affine& decoded, const Shell& shell);

} // namespace posepress
