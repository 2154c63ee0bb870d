#include "codec/clip/geometry.h"

namespace posepress {

Affine toAffine(const Transform& transform) {
    const double x = transform.rotation.x;
    const double y = transform.rotation.y;
    const double z = transform.rotation.z;
    const double w = transform.rotation.w;
    const double two = 2 / (x * x + y * y + z * z + w * w);
    const auto [scaleX, scaleY, scaleZ] = transform.scale;
    Affine affine;
    auto& columns = affine.matrix();
    columns.col(0) = Eigen::Vector3d(1 - two * (y * y + z * z), two * (x * y + z * w), two * (x * z - y * w)) * scaleX;
    columns.col(1) = Eigen::Vector3d(two * (x * y - z * w), 1 - two * (x * x + z * z), two * (y * z + x * w)) * scaleY;
    columns.col(2) = Eigen::Vector3d(two * (x * z + y * w), two * (y * z - x * w), 1 - two * (x * x + y * y)) * scaleZ;
    columns.col(3) = toEigen(transform.translation);
    return affine;
}

Affine toAffine(const Matrix& matrix) {
    Affine affine;
    affine.matrix() = Eigen::Map<const Eigen::Matrix4f>(matrix.m).topRows<3>().cast<double>();
    return affine;
}

Matrix toMatrix(const Affine& affine) {
    Matrix matrix;
    Eigen::Map<Eigen::Matrix4f>(matrix.m).topRows<3>() = affine.matrix().cast<float>();
    return matrix;
}

Transform decompose(const Affine& affine) {
    Eigen::Matrix3d axes = affine.linear();
    Eigen::Vector3d scale = axes.colwise().norm();
    if (axes.determinant() < 0)
        scale.x() = -scale.x();

    int flatCount = 0;
    int keptAxis = 0;
    for (int axis = 0; axis < 3; ++axis) {
        if (scale[axis] == 0) {
            ++flatCount;
        } else {
            axes.col(axis) /= scale[axis];
            keptAxis = axis;
        }
    }
    // An axis that is scaled to nothing has no direction, so any that completes a rotation will do.
    if (flatCount == 3)
        axes.setIdentity();
    if (flatCount == 2)
        axes.col((keptAxis + 1) % 3) = axes.col(keptAxis).unitOrthogonal();
    for (int axis = 0; axis < 3; ++axis) {
        if (axes.col(axis).isZero(0))
            axes.col(axis) = axes.col((axis + 1) % 3).cross(axes.col((axis + 2) % 3)).normalized();
    }
    return {toQuat(Eigen::Quaterniond(axes).normalized()), toVec3(affine.translation()), toVec3(scale)};
}

void toWorld(const Rig& rig, std::span<const Transform> local, std::span<Affine> world) {
    for (std::size_t bone = 0; bone < rig.bones.size(); ++bone) {
        const int parent = rig.bones[bone].parent;
        world[bone] = parent == noParent ? toAffine(local[bone])
                                         : world[static_cast<std::size_t>(parent)] * toAffine(local[bone]);
    }
}

void toWorldUnnormalized(const Rig& rig, std::span<const Transform> local, std::span<Affine> world) {
    for (std::size_t bone = 0; bone < rig.bones.size(); ++bone) {
        const auto& [rotation, translation, scale] = local[bone];
        world[bone].linear() = toEigen(rotation).toRotationMatrix() * toEigen(scale).asDiagonal();
        world[bone].translation() = toEigen(translation);
        if (const int parent = rig.bones[bone].parent; parent != noParent)
            world[bone] = world[static_cast<std::size_t>(parent)] * world[bone];
    }
}

std::vector<Affine> restWorld(const Rig& rig) {
    std::vector<Transform> rest;
    for (const Bone& bone : rig.bones)
        rest.push_back(bone.rest);
    std::vector<Affine> world(rest.size());
    toWorld(rig, rest, world);
    return world;
}

} // namespace posepress
