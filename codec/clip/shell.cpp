#include "codec/clip/shell.h"

namespace posepress {

std::vector<Shell> shells(const Rig& rig, std::span<const double> distancesMetres) {
    std::vector<Shell> result;
    for (const Affine& world : restWorld(rig)) {
        const double distanceMetres = distancesMetres[result.size()];
        Shell& shell = result.emplace_back();
        for (int axis = 0; axis < 3; ++axis) {
            // A bone that is hidden at rest is measured as if it had full size.
            const double length = world.linear().col(axis).norm();
            shell[axis] = distanceMetres / (length < 1e-9 ? 1.0 : length);
        }
    }
    return result;
}

double shellErrorMetres(const Affine& original, const Affine& decoded, const Shell& shell) {
    const Eigen::Matrix<double, 3, 4> gap = original.matrix() - decoded.matrix();
    double squared = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const double point = (gap.col(3) + gap.col(axis) * shell[axis]).squaredNorm();
        if (std::isnan(point))
            return std::numeric_limits<double>::infinity();
        squared = std::max(squared, point);
    }
    return std::sqrt(squared);
}

} // namespace posepress
