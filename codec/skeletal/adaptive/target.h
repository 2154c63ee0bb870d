#pragma once

#include "codec/skeletal/adaptive/lane_track.h"

#include <Eigen/Core>

namespace posepress::adaptive {

/// The lanes that are good enough for one track at one frame: a region around the best ones, bounded by a quadric
/// for each point that the track moves.
class Target {
public:
    /// A point whose error, as a share of its tolerance, is `error + slope * (lanes - origin)`.
    struct Point {
        Eigen::Vector3f error;
        Eigen::Matrix3f slope;
        /// How much of the squared error that is left at the best lanes this track may spend.
        float share;
    };

    /// Centres the region on the lanes that leave the points most room. The points' errors move along with it.
    /// The last `fenceCount` points only bound the region: they have no error wherever its centre is.
    void assign(const LaneValues& origin, std::size_t laneCount, std::span<Point> points, std::size_t fenceCount = 0);

    /// Shrinks the region, for when its linear model has proved too hopeful.
    void tighten(float factor) { bound_ *= factor; }

    [[nodiscard]] const LaneValues& best() const { return best_; }

    /// Lanes that are off in one direction are best made up for in the others as in a normal distribution with
    /// this covariance. Lanes that the track lacks are independent of the rest.
    [[nodiscard]] const Eigen::Matrix3f& spread() const { return spread_; }

    /// Whether lanes this far from the best ones are good enough.
    [[nodiscard]] bool accepts(const LaneValues& offset) const {
        const auto [x, y, z] = offset;
        for (const Quadrics& q : quadrics_) {
            const Eigen::Array4f spent =
                x * (q.x + x * q.xx + y * q.xy + z * q.xz) + y * (q.y + y * q.yy + z * q.yz) + z * (q.z + z * q.zz);
            if (!(spent.maxCoeff() <= bound_))
                return false;
        }
        return true;
    }

private:
    /// The coefficients for four points at once.
    struct Quadrics {
        Eigen::Array4f xx, yy, zz, xy, xz, yz, x, y, z;
    };

    LaneValues best_{};
    Eigen::Matrix3f spread_;
    std::vector<Quadrics> quadrics_;
    float bound_ = 1;
};

} // namespace posepress::adaptive
