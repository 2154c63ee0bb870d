#pragma once

#include "codec/clip/rig.h"

namespace posepress {

inline constexpr float maxExaggeration = 1000;

/// The decoded object-space transform of a bone, with its difference from the original `factor` times as large. Its
/// turn is held to 45 degrees and its stretch to a half, unless they were larger, so that a mesh stays recognizable.
[[nodiscard]] Matrix exaggerate(const Matrix& original, const Matrix& decoded, float factor);

[[nodiscard]] Vec3 exaggerate(const Vec3& original, const Vec3& decoded, float factor);

} // namespace posepress
