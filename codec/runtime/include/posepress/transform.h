#pragma once

namespace posepress::runtime {

/// Space is right-handed, Y up, in metres.
struct Vec3 {
    float x = 0, y = 0, z = 0;
};

struct Quat {
    float x = 0, y = 0, z = 0, w = 1;
};

/// A bone relative to its parent: scaled first, then rotated, then moved.
struct Transform {
    Quat rotation;
    Vec3 translation;
    Vec3 scale{1, 1, 1};
};
static_assert(sizeof(Transform) == 40, "Packs store a transform as ten floats");

/// A 4x4 matrix in column-major order, as OpenGL and glTF have it: m[12], m[13], m[14] is the position.
struct Matrix {
    float m[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
};

[[nodiscard]] Matrix toMatrix(const Transform& transform) noexcept;

/// Both matrices must be affine, with a last row of 0 0 0 1.
[[nodiscard]] Matrix multiply(const Matrix& parent, const Matrix& child) noexcept;

} // namespace posepress::runtime
