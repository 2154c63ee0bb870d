#pragma once

#include <posepress/format/quat_math.h>

/// Vectors and rotations for motion databases, shared by the runtime and the encoder.
namespace posepress::runtime::format::motion {

inline constexpr float pi = 3.14159265358979F;

inline Vec3 operator+(const Vec3& a, const Vec3& b) noexcept {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

inline Vec3 operator-(const Vec3& a, const Vec3& b) noexcept {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

inline Vec3 operator*(const Vec3& v, float factor) noexcept {
    return {v.x * factor, v.y * factor, v.z * factor};
}

inline void operator+=(Vec3& a, const Vec3& b) noexcept {
    a = a + b;
}

inline float inner(const Vec3& a, const Vec3& b) noexcept {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline Vec3 cross(const Vec3& a, const Vec3& b) noexcept {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline float length(const Vec3& v) noexcept {
    return std::sqrt(inner(v, v));
}

inline Vec3 unitOr(const Vec3& v, const Vec3& fallback) noexcept {
    const float squared = inner(v, v);
    return squared > 1e-24F ? v * (1 / std::sqrt(squared)) : fallback;
}

inline Quat inverse(const Quat& q) noexcept {
    return {-q.x, -q.y, -q.z, q.w};
}

inline Vec3 rotated(const Quat& q, const Vec3& v) noexcept {
    const Vec3 axis{q.x, q.y, q.z};
    const Vec3 twice = cross(axis, v) * 2;
    return v + twice * q.w + cross(axis, twice);
}

/// From an axis times an angle.
inline Quat rotationOf(const Vec3& turn) noexcept {
    const float angle = length(turn);
    const Vec3 axis = turn * (angle > 1e-6F ? std::sin(angle / 2) / angle : 0.5F);
    return {axis.x, axis.y, axis.z, std::cos(angle / 2)};
}

/// The axis times the angle, the shorter way round.
inline Vec3 turnOf(const Quat& q) noexcept {
    const Vec3 axis{q.x, q.y, q.z};
    const float sine = length(axis);
    return axis * std::copysign(sine > 1e-6F ? 2 * std::atan2(sine, std::abs(q.w)) / sine : 2.0F, q.w);
}

/// Close to rotationOf for the small turns that solvers make, and needs no sine.
inline Quat smallRotationOf(const Vec3& turn) noexcept {
    return normalized({turn.x / 2, turn.y / 2, turn.z / 2, 1});
}

/// The shortest rotation from one direction to another.
inline Quat rotationBetween(const Vec3& from, const Vec3& to) noexcept {
    const Vec3 axis = cross(from, to);
    return normalizedOrIdentity({axis.x, axis.y, axis.z, length(from) * length(to) + inner(from, to)});
}

/// The rotation that takes X along `u`, and Y as near to `v` as it then can.
inline Quat rotationOfAxes(const Vec3& u, const Vec3& v) noexcept {
    const Vec3 x = unitOr(u, {1, 0, 0});
    const Vec3 z = unitOr(cross(x, v), {0, 0, 1});
    const Vec3 y = cross(z, x);
    if (z.z < 0) {
        return normalizedOrIdentity(x.x > y.y ? Quat{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y}
                                              : Quat{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
    }
    return normalizedOrIdentity(x.x < -y.y ? Quat{z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x}
                                           : Quat{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
}

/// 1 at a distance of 0, and 0 from a distance of 1 on, with no kink.
inline float fade(float distance) noexcept {
    const float x = std::abs(distance);
    return x < 1 ? 1 - x * x * (3 - 2 * x) : 0;
}

/// A position and a rotation, in metres whatever the rig's scale.
struct Placement {
    Quat rotation;
    Vec3 position;
};

/// Where a child ends up. `parentScale` is that of all the bones above it, which is uniform.
inline Placement placed(const Placement& parent, float parentScale, const Transform& child) noexcept {
    return {product(parent.rotation, child.rotation),
            parent.position + rotated(parent.rotation, child.translation * parentScale)};
}

} // namespace posepress::runtime::format::motion
