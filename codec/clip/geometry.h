#pragma once

#include "codec/clip/rig.h"

#include <Eigen/Geometry>

#include <span>

/// Double-precision maths for tools. Eigen is slow to compile, so no public header includes this one.
namespace posepress {

using Affine = Eigen::AffineCompact3d;

inline Eigen::Vector3d toEigen(const Vec3& v) {
    return {v.x, v.y, v.z};
}

inline Eigen::Quaterniond toEigen(const Quat& q) {
    return {q.w, q.x, q.y, q.z};
}

inline Vec3 toVec3(const Eigen::Vector3d& v) {
    return {static_cast<float>(v.x()), static_cast<float>(v.y()), static_cast<float>(v.z())};
}

inline Quat toQuat(const Eigen::Quaterniond& q) {
    return {static_cast<float>(q.x()), static_cast<float>(q.y()), static_cast<float>(q.z()), static_cast<float>(q.w())};
}

/// The rotation need not have unit length.
[[nodiscard]] Affine toAffine(const Transform& transform);
[[nodiscard]] Affine toAffine(const Matrix& matrix);
[[nodiscard]] Matrix toMatrix(const Affine& affine);

/// A mirror becomes a negative scale along x. Shear is lost: compare toAffine of the result to find out.
[[nodiscard]] Transform decompose(const Affine& affine);

/// Object-space transforms, as matrix products.
void toWorld(const Rig& rig, std::span<const Transform> local, std::span<Affine> world);
/// With the usual formula for a rotation of unit length, which stretches by any other.
void toWorldUnnormalized(const Rig& rig, std::span<const Transform> local, std::span<Affine> world);
[[nodiscard]] std::vector<Affine> restWorld(const Rig& rig);

} // namespace posepress
