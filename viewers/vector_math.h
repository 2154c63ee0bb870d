#pragma once

#include "codec/clip/rig.h"

#include <QVector3D>

namespace posepress {

[[nodiscard]] inline QVector3D toQt(const Vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

[[nodiscard]] inline Vec3 fromQt(const QVector3D& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

[[nodiscard]] inline QVector3D columnOf(const Matrix& matrix, int column) {
    return {matrix.m[4 * column], matrix.m[4 * column + 1], matrix.m[4 * column + 2]};
}

[[nodiscard]] inline QVector3D positionOf(const Matrix& matrix) {
    return columnOf(matrix, 3);
}

[[nodiscard]] inline QVector3D mapPoint(const Matrix& matrix, const QVector3D& point) {
    return columnOf(matrix, 0) * point.x() + columnOf(matrix, 1) * point.y() + columnOf(matrix, 2) * point.z() +
           positionOf(matrix);
}

} // namespace posepress
