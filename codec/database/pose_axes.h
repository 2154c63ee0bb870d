#pragma once

#include "codec/database/packed_vector.h"
#include "codec/database/windows.h"

#include <Eigen/Core>

namespace posepress::database {

/// Windows as points: one column each.
struct WindowPoints {
    Eigen::MatrixXf coordinates;
    /// The square root of the frames that each window counts for.
    Eigen::VectorXf rootWeights;
};

/// Eigenvectors as columns, with the largest eigenvalue first. Only the lower triangle of `scatter` is read.
[[nodiscard]] Eigen::MatrixXf principalAxes(const Eigen::MatrixXf& scatter);

/// The size up to which all of these errors together stay within the allowance.
[[nodiscard]] float largestAffordable(std::vector<float> squares, double allowance);

/// The principal axes of single poses, which all clusters share. A cluster's basis vector is far smaller along these
/// than it would be marker by marker, and that is what lets more than one cluster pay for its basis.
struct PoseAxes {
    PackedVector mean;
    std::vector<PackedVector> axes;
    std::array<std::uint16_t, orders> axisCounts = {};
    /// The coefficient step that the axes were stored for.
    float step = 0;
    WindowPoints points;
    /// Squared marker error, summed over all frames.
    double lostSquares = 0;
};

/// These are squared marker errors, summed over all frames.
struct ErrorAllowance {
    /// What quantizing should cost, roughly. It sets the step.
    double quantizing = 0;
    /// What leaving vectors out may cost. Without it, those are kept that pay for themselves.
    std::optional<double> truncating;
};

[[nodiscard]] PoseAxes findPoseAxes(std::span<const Window* const> windows, const ErrorAllowance& allowance);

} // namespace posepress::database
