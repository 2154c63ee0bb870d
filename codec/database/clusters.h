#pragma once

#include "codec/database/pose_axes.h"

namespace posepress::database {

struct Cluster {
    std::vector<Eigen::Index> windows;
    PackedVector mean;
    std::vector<PackedVector> basis;
};

struct Clustering {
    /// None is empty.
    std::vector<Cluster> clusters;
    /// Squared marker error from the basis vectors left out, summed over all frames.
    double lostSquares = 0;
};

/// Without a count, it takes the one that makes bases and coefficients smallest together. There are never more clusters
/// than windows. `truncatingSquares` is what leaving vectors out may cost; without it, those are kept that pay.
[[nodiscard]] Clustering findClusters(const WindowPoints& points, float step, std::optional<int> count,
                                      std::optional<double> truncatingSquares, const Work& work);

} // namespace posepress::database
