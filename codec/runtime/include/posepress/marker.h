#pragma once

#include "skeleton.h"

namespace posepress::runtime {

/// A 2D transform. The point (u, v) lands at (a u + c v + x, b u + d v + y).
struct Matrix2 {
    float a = 1, b = 0, c = 0, d = 1, x = 0, y = 0;
};

[[nodiscard]] Matrix2 multiply2(const Matrix2& parent, const Matrix2& child) noexcept;
/// The same transform in the XY plane of 3D space, and back.
[[nodiscard]] Matrix fromPlane(const Matrix2& matrix) noexcept;
[[nodiscard]] Matrix2 toPlane(const Matrix& matrix) noexcept;

/// The values are stored in packs.
enum class MarkerKind : std::uint8_t {
    /// It moves, turns and scales with its bone: a sword in a hand.
    Attachment = 0,
    /// It moves with its bone, and keeps the orientation and scale of its offset in the world: a health bar.
    Tracking = 1
};

/// A place on an object, of any kind, to attach another to. `Marker{bone}` is that bone's joint.
struct Marker {
    /// notFound stands for the object's own origin.
    std::int32_t bone = notFound;
    MarkerKind kind = MarkerKind::Attachment;
    /// In the bone's space. It must be affine.
    Matrix offset = {};
};

} // namespace posepress::runtime
