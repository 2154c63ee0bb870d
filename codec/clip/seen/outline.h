#pragma once

#include "codec/clip/geometry.h"

namespace posepress {

/// A few points whose convex hull holds a cloud of them, as far as can be told from 98 directions. A bone's error is
/// a convex function of the point, so it is largest at one of these.
class Outline {
public:
    /// Detail below `grain`, or below about a tenth of the cloud's reach from the origin, is not worth a point.
    Outline(std::span<const Eigen::Vector3f> cloud, double grain);

    [[nodiscard]] const std::vector<Eigen::Vector3d>& points() const { return points_; }
    [[nodiscard]] bool holds(const Eigen::Vector3d& point) const;

private:
    using Row = Eigen::Array<float, 1, 98>;

    [[nodiscard]] Row reachOf(const Eigen::Vector3f& point) const;

    /// To a space in which the cloud is about round, so that directions are as fine as a sword's thin side needs.
    Eigen::Matrix3f toRound_;
    /// How far the points reach in each direction.
    Row reach_;
    std::vector<Eigen::Vector3d> points_;
};

} // namespace posepress
