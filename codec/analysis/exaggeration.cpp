#include "codec/analysis/exaggeration.h"

#include "codec/clip/geometry.h"

#include <numbers>

namespace posepress {
namespace {

/// `factor`, or less if that would take `size` past `limit`, but never less than 1.
double heldFactor(double factor, double size, double limit) {
    return std::max(1.0, size * factor > limit ? limit / size : factor);
}

} // namespace

Vec3 exaggerate(const Vec3& original, const Vec3& decoded, float factor) {
    return toVec3(toEigen(original) + factor * (toEigen(decoded) - toEigen(original)));
}

Matrix exaggerate(const Matrix& original, const Matrix& decoded, float factor) {
    if (factor == 1)
        return decoded;
    const Affine from = toAffine(original);
    Affine to = toAffine(decoded);
    to.translation() = from.translation() + factor * (to.translation() - from.translation());

    // Stretching the matrices' difference would shear the mesh, so the turn and the stretch grow apart.
    const Eigen::Matrix3d change = to.linear() * from.linear().inverse();
    // A bone that is scaled to nothing has no axes to compare.
    if (!change.allFinite())
        return toMatrix(to);
    const Eigen::AngleAxisd turn(Eigen::Quaterniond(change).normalized());
    const Eigen::Matrix3d stretch = turn.inverse() * change - Eigen::Matrix3d::Identity();
    const Eigen::AngleAxisd largerTurn(turn.angle() * heldFactor(factor, turn.angle(), std::numbers::pi / 4),
                                       turn.axis());
    const double stretchFactor = heldFactor(factor, stretch.cwiseAbs().maxCoeff(), 0.5);
    to.linear() = largerTurn * (Eigen::Matrix3d::Identity() + stretchFactor * stretch) * from.linear();
    return toMatrix(to);
}

} // namespace posepress
