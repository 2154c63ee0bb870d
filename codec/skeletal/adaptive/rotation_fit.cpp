#include "codec/skeletal/adaptive/rotation_fit.h"

#include <Eigen/Eigenvalues>

namespace posepress::adaptive {
namespace {

using Eigen::Matrix3d;
using Eigen::Quaterniond;
using Eigen::Vector3d;
using Eigen::Vector4d;

Vector4d asVector(const TrackValue& value) {
    return {value[0], value[1], value[2], value[3]};
}

/// References need not have unit length, so of many lengths one rounds with several times less error than most.
Reference roundReference(const Quaterniond& rotation, ReferencePrecision precision) {
    const bool isCoarse = precision == ReferencePrecision::Coarse;
    const Vector4d direction = rotation.coeffs() / rotation.coeffs().cwiseAbs().maxCoeff();
    Vector4d best = direction;
    double bestGap = std::numeric_limits<double>::infinity();
    for (int shrink = 0; shrink < 64; ++shrink) {
        const Vector4d rounded = (direction * ((isCoarse ? 127 : 32767) - shrink)).array().rint();
        const double gap = (rounded.normalized() - rotation.coeffs()).squaredNorm();
        if (gap < bestGap) {
            bestGap = gap;
            best = rounded * (isCoarse ? 256 : 1);
        }
    }
    return {static_cast<std::int16_t>(best[0]), static_cast<std::int16_t>(best[1]), static_cast<std::int16_t>(best[2]),
            static_cast<std::int16_t>(best[3])};
}

/// The mean of a hinge's samples lies on its circle, so the samples then lie along one line of lanes.
Quaterniond meanRotation(std::span<const TrackValue> samples) {
    Eigen::Matrix4d spread = Eigen::Matrix4d::Zero();
    for (const TrackValue& sample : samples)
        spread += asVector(sample) * asVector(sample).transpose();
    // Squaring leaves only the leading eigenvector, and is far quicker to compile than a 4x4 solver.
    for (int round = 0; round < 24; ++round)
        spread = (spread * spread).eval() / (spread.trace() * spread.trace());
    Eigen::Index strongest = 0;
    spread.diagonal().maxCoeff(&strongest);
    return Quaterniond(Vector4d(spread.col(strongest).normalized()));
}

/// Modified Rodrigues parameters of the samples between two references.
std::vector<Vector3d> toRodrigues(std::span<const TrackValue> samples, const Quaterniond& before,
                                  const Quaterniond& after) {
    // Carrying on past half a turn spares a jump, but the parameters grow without bound towards a whole turn.
    constexpr double lowestW = -0.5;
    std::vector<Vector3d> parameters;
    parameters.reserve(samples.size());
    Quaterniond previous = Quaterniond::Identity();
    for (const TrackValue& sample : samples) {
        Quaterniond turn = before.conjugate() * Quaterniond(asVector(sample).normalized()) * after.conjugate();
        if (turn.dot(previous) < 0)
            turn.coeffs() *= -1;
        if (turn.w() < lowestW)
            turn.coeffs() *= -1;
        parameters.emplace_back(turn.vec() / (1 + turn.w()));
        previous = turn;
    }
    return parameters;
}

/// Columns by falling eigenvalue, forming a rotation.
Matrix3d principalAxes(const Matrix3d& spread) {
    Matrix3d axes = Eigen::SelfAdjointEigenSolver<Matrix3d>(spread).eigenvectors().rowwise().reverse();
    axes.col(2) = axes.col(0).cross(axes.col(1));
    return axes;
}

LaneTrack makeTrack(Track track, std::span<const TrackValue> samples, const Quaterniond& mean, const Matrix3d& axes,
                    std::size_t laneCount, ReferencePrecision precision) {
    LaneTrack result;
    result.track = track;
    result.laneCount = laneCount;
    result.precision = precision;
    result.after = roundReference(Quaterniond(axes).normalized().conjugate(), precision);
    const Quaterniond after = toUnitQuaternion(result.after);
    result.before = roundReference(laneCount == 0 ? mean : mean * after.conjugate(), precision);
    for (const Vector3d& parameters : toRodrigues(samples, toUnitQuaternion(result.before), after)) {
        LaneValues& lanes = result.source.emplace_back();
        for (std::size_t lane = 0; lane < laneCount; ++lane)
            lanes[lane] = static_cast<float>(parameters[static_cast<Eigen::Index>(lane)]);
    }
    return result;
}

/// What the bits of a track are spent on: how far each frame lies from the middle of its neighbours.
std::vector<Vector3d> bends(std::span<const Vector3d> parameters) {
    constexpr std::size_t mostBends = 128;
    std::vector<Vector3d> result;
    const std::size_t stride = 1 + parameters.size() / mostBends;
    for (std::size_t frame = 1; frame + 1 < parameters.size(); frame += stride) {
        const std::size_t reach =
            std::min({std::size_t{1} << (result.size() % 3), frame, parameters.size() - 1 - frame});
        result.emplace_back(parameters[frame] - (parameters[frame - reach] + parameters[frame + reach]) / 2);
    }
    return result;
}

/// A turn by a small angle changes a lane by a quarter of it.
constexpr double radiansPerLaneUnit = 4;

/// Estimates the bits that lanes along some axes would take.
double bitsAlong(const Matrix3d& axes, std::span<const Vector3d> laneBends, const Matrix3d& stiffness) {
    const Vector3d perStep = radiansPerLaneUnit * (axes.transpose() * stiffness * axes).diagonal().cwiseSqrt();
    const Matrix3d toSteps = perStep.asDiagonal() * axes.transpose();
    double bits = 0;
    for (const Vector3d& bend : laneBends)
        bits += std::log2(((toSteps * bend).array().abs() + 0.5).prod());
    return bits;
}

} // namespace

Quaterniond toUnitQuaternion(const Reference& reference) {
    return Quaterniond(reference[3], reference[0], reference[1], reference[2]).normalized();
}

double radiansBetween(const TrackValue& a, const TrackValue& b) {
    const Vector4d first = asVector(a).normalized();
    const Vector4d second = asVector(b).normalized();
    return 4 * std::asin(std::min((first - second).norm(), (first + second).norm()) / 2);
}

std::optional<LaneTrack> fitConstrainedRotation(Track track, std::span<const TrackValue> samples,
                                                double allowedRadians) {
    const Quaterniond mean = meanRotation(samples);
    const std::vector<Vector3d> parameters = toRodrigues(samples, mean, Quaterniond::Identity());
    Matrix3d spread = Matrix3d::Zero();
    for (const Vector3d& point : parameters)
        spread += point * point.transpose();
    const Matrix3d axes = principalAxes(spread);
    Vector3d extents = Vector3d::Zero();
    for (const Vector3d& point : parameters)
        extents =
            extents.cwiseMax((axes.transpose() * point).cwiseAbs() * radiansPerLaneUnit / (1 + point.squaredNorm()));

    for (std::size_t laneCount = 0; laneCount < maxLanes; ++laneCount) {
        if (extents[static_cast<Eigen::Index>(laneCount)] > allowedRadians)
            continue;
        for (const auto precision : {ReferencePrecision::Coarse, ReferencePrecision::Fine}) {
            // Coarse references come first in a group, and so do tracks with three lanes.
            if (precision == ReferencePrecision::Coarse && laneCount > 0)
                continue;
            LaneTrack fitted = makeTrack(track, samples, mean, axes, laneCount, precision);
            std::size_t frame = 0;
            while (frame < samples.size() &&
                   radiansBetween(fitted.decode(fitted.source[frame]), samples[frame]) <= allowedRadians)
                ++frame;
            if (frame == samples.size())
                return fitted;
        }
    }
    return std::nullopt;
}

LaneTrack fitFreeRotation(Track track, std::span<const TrackValue> samples, const Matrix3d& stiffness) {
    const Quaterniond mean = meanRotation(samples);
    const std::vector<Vector3d> laneBends = bends(toRodrigues(samples, mean, Quaterniond::Identity()));
    // Each bend counts alike, or one glitch would set the axes.
    Matrix3d spread = Matrix3d::Zero();
    for (const Vector3d& bend : laneBends)
        spread += bend * bend.transpose() / (bend.squaredNorm() + 1e-12);

    Matrix3d axes = Matrix3d::Identity();
    for (const Matrix3d& candidate : {principalAxes(spread), principalAxes(stiffness)}) {
        if (bitsAlong(candidate, laneBends, stiffness) < bitsAlong(axes, laneBends, stiffness))
            axes = candidate;
    }
    return makeTrack(track, samples, mean, axes, maxLanes, ReferencePrecision::Coarse);
}

LaneValues rotationLeeway(const LaneTrack& track, const Matrix3d& stiffness) {
    const Matrix3d toLanes = toUnitQuaternion(track.after).toRotationMatrix();
    const Vector3d perRadian = (toLanes * stiffness * toLanes.transpose()).diagonal().cwiseSqrt();
    LaneValues leeway{};
    for (std::size_t lane = 0; lane < track.laneCount; ++lane)
        leeway[lane] = static_cast<float>(1 / (radiansPerLaneUnit * perRadian[static_cast<Eigen::Index>(lane)]));
    return leeway;
}

} // namespace posepress::adaptive
