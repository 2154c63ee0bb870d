#include "codec/skeletal/adaptive/target.h"

#include <Eigen/LU>

#include <optional>

namespace posepress::adaptive {
namespace {

using Eigen::Matrix3d;
using Eigen::Vector3d;
using Point = Target::Point;

/// The squared error that a track may add to a point. One that is past its tolerance already gets a sliver, so that
/// the search ends, and the check of the decoded clip deals with it.
float roomOf(const Point& point) {
    return point.share * std::max(1 - point.error.squaredNorm(), 0.005F);
}

/// A penalty on a squared error, that rises steeply near the tolerance and stays finite past it.
struct Penalty {
    double value, slope, curvature;

    explicit Penalty(double squaredError) {
        constexpr double pole = 1.05;
        const double past = std::max(0.0, squaredError - 1);
        const double inverse = 1 / (pole - (squaredError - past));
        curvature = 2 * inverse * inverse * inverse;
        slope = inverse * inverse + curvature * past;
        value = inverse + (inverse * inverse + curvature * past / 2) * past;
    }
};

double totalPenalty(std::span<const Point> points, const Eigen::Vector3f& move) {
    double total = 0;
    for (const Point& point : points)
        total += Penalty((point.error + point.slope * move).squaredNorm()).value / point.share;
    return total;
}

Matrix3d inverseOver(Matrix3d curvature, std::size_t laneCount) {
    for (auto lane = static_cast<Eigen::Index>(laneCount); lane < 3; ++lane)
        curvature(lane, lane) = curvature(0, 0);
    return curvature.inverse();
}

/// Half the curvature and half the gradient of a point's squared error, in doubles, since levers differ widely.
struct Bowl {
    Bowl() = default;
    Bowl(const Point& point, double weight) {
        const Matrix3d slope = point.slope.cast<double>();
        const auto dot = [weight](const auto& a, const auto& b) {
            return weight * (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]);
        };
        const auto x = slope.col(0);
        const auto y = slope.col(1);
        const auto z = slope.col(2);
        terms = {dot(x, x), dot(y, y),           dot(z, z),           dot(x, y),          dot(x, z),
                 dot(y, z), dot(x, point.error), dot(y, point.error), dot(z, point.error)};
    }

    void add(const Bowl& other) { std::ranges::transform(terms, other.terms, terms.begin(), std::plus()); }
    [[nodiscard]] Vector3d gradient() const { return {terms[6], terms[7], terms[8]}; }
    [[nodiscard]] Matrix3d curvature() const {
        return Matrix3d{{terms[0], terms[3], terms[4]}, {terms[3], terms[1], terms[5]}, {terms[4], terms[5], terms[2]}};
    }

    /// In the order of Target::Quadrics.
    std::array<double, 9> terms{};
};

/// The move of the lanes with the least weighted squared error.
Eigen::Vector3f leastSquaresMove(std::span<const Point> points, std::size_t laneCount) {
    Bowl sum;
    for (const Point& point : points)
        sum.add({point, 1 / point.share});
    return (inverseOver(sum.curvature(), laneCount) * -sum.gradient()).cast<float>();
}

/// One damped Newton step on the penalty, or nothing once it gains no more.
std::optional<Eigen::Vector3f> penaltyMove(std::span<const Point> points, std::size_t laneCount) {
    Matrix3d curvature = Matrix3d::Zero();
    Vector3d gradient = Vector3d::Zero();
    double total = 0;
    for (const Point& point : points) {
        const Penalty penalty(point.error.squaredNorm());
        const Matrix3d slope = point.slope.cast<double>();
        const Vector3d rise = slope.transpose() * point.error.cast<double>();
        curvature +=
            (penalty.slope * slope.transpose() * slope + 2 * penalty.curvature * rise * rise.transpose()) / point.share;
        gradient += penalty.slope / point.share * rise;
        total += penalty.value / point.share;
    }
    const Vector3d newton = inverseOver(curvature, laneCount) * -gradient;
    if (!(-gradient.dot(newton) > 0.02 * total))
        return std::nullopt;
    Eigen::Vector3f move = newton.cast<float>();
    for (int halvings = 0; halvings < 6; ++halvings, move /= 2) {
        if (totalPenalty(points, move) < total)
            return move;
    }
    return std::nullopt;
}

/// Moves the points to where they have most room, and returns that move of the lanes.
Eigen::Vector3f centre(std::span<Point> points, std::size_t laneCount) {
    constexpr int mostMoves = 12;
    Eigen::Vector3f total = Eigen::Vector3f::Zero();
    std::optional<Eigen::Vector3f> move = leastSquaresMove(points, laneCount);
    for (int moves = 0; move && moves < mostMoves; ++moves) {
        total += *move;
        float worstSquaredError = 0;
        for (Point& point : points) {
            point.error += point.slope * *move;
            worstSquaredError = std::max(worstSquaredError, point.error.squaredNorm());
        }
        // Least squares can squeeze one point for the good of the others, which only matters near the tolerance.
        move = worstSquaredError > 0.5F ? penaltyMove(points, laneCount) : std::nullopt;
    }
    return total;
}

} // namespace

void Target::assign(const LaneValues& origin, std::size_t laneCount, std::span<Point> points, std::size_t fenceCount) {
    const Eigen::Vector3f move = centre(points.first(points.size() - fenceCount), laneCount);
    best_ = {origin[0] + move[0], origin[1] + move[1], origin[2] + move[2]};
    bound_ = 1;

    const Eigen::Array4f none = Eigen::Array4f::Zero();
    quadrics_.assign((points.size() + 3) / 4, {none, none, none, none, none, none, none, none, none});
    Bowl sum;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Bowl bowl(points[index], 1 / roomOf(points[index]));
        sum.add(bowl);
        const auto [xx, yy, zz, xy, xz, yz, x, y, z] = bowl.terms;

        Quadrics& q = quadrics_[index / 4];
        const auto slot = static_cast<Eigen::Index>(index % 4);
        q.xx[slot] = static_cast<float>(xx);
        q.yy[slot] = static_cast<float>(yy);
        q.zz[slot] = static_cast<float>(zz);
        q.xy[slot] = static_cast<float>(2 * xy);
        q.xz[slot] = static_cast<float>(2 * xz);
        q.yz[slot] = static_cast<float>(2 * yz);
        q.x[slot] = static_cast<float>(2 * x);
        q.y[slot] = static_cast<float>(2 * y);
        q.z[slot] = static_cast<float>(2 * z);
    }
    spread_ = inverseOver(sum.curvature(), laneCount).cast<float>();
}

} // namespace posepress::adaptive
