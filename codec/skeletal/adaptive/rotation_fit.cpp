#include "codec/skeletal/adaptive/rotation_fit.h"

#include "codec/clip/seen/levers.h"

namespace posepress::adaptive {
namespace {

using Eigen::Matrix3d;
using Eigen::Quaterniond;
using Eigen::Vector3d;
using Eigen::Vector4d;

Vector4d asVector(const TrackValue& value) {
    return {value[0], value[1], value[2], value[3]};
}

using Precision = StillRotation::Precision;

/// It need not have unit length, so of many lengths one rounds with several times less error than most.
StillRotation roundStill(const Quaterniond& rotation, Precision precision) {
    const Vector4d direction = rotation.coeffs() / rotation.coeffs().cwiseAbs().maxCoeff();
    Vector4d best = direction;
    double bestGap = std::numeric_limits<double>::infinity();
    for (int shrink = 0; shrink < 64; ++shrink) {
        const Vector4d rounded =
            (direction * ((precision == Precision::Coarse ? INT8_MAX : INT16_MAX) - shrink)).array().rint();
        const double gap = (rounded.normalized() - rotation.coeffs()).squaredNorm();
        if (gap < bestGap) {
            bestGap = gap;
            best = rounded;
        }
    }
    return {{static_cast<std::int16_t>(best[0]), static_cast<std::int16_t>(best[1]), static_cast<std::int16_t>(best[2]),
             static_cast<std::int16_t>(best[3])},
            precision};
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

/// Modified Rodrigues parameters of the turns from a base to the samples.
std::vector<Vector3d> toRodrigues(std::span<const TrackValue> samples, const TrackValue& base) {
    const Quaterniond fromBase = Quaterniond(asVector(base).normalized()).conjugate();
    // Carrying on past half a turn spares a jump, but the parameters grow without bound towards a whole turn.
    constexpr double lowestW = -0.5;
    std::vector<Vector3d> parameters;
    parameters.reserve(samples.size());
    Quaterniond previous = Quaterniond::Identity();
    for (const TrackValue& sample : samples) {
        Quaterniond turn = fromBase * Quaterniond(asVector(sample).normalized());
        if (turn.dot(previous) < 0)
            turn.coeffs() *= -1;
        if (turn.w() < lowestW)
            turn.coeffs() *= -1;
        parameters.emplace_back(turn.vec() / (1 + turn.w()));
        previous = turn;
    }
    return parameters;
}

/// A track without lanes yet. With no still rotation, its base is the rest pose's.
LaneTrack basedOn(Track track, const TrackValue& rest, const std::optional<StillRotation>& still) {
    LaneTrack result;
    result.track = track;
    result.still = still;
    result.base = still ? still->value() : rest;
    return result;
}

Matrix3d spreadOf(std::span<const Vector3d> points) {
    Matrix3d spread = Matrix3d::Zero();
    for (const Vector3d& point : points)
        spread += point * point.transpose();
    return spread;
}

/// Each axis in turn is the one with most motion that those before it do not explain.
std::array<std::size_t, maxLanes> axesByMotion(Matrix3d spread) {
    std::array<std::size_t, maxLanes> axes{0, 1, 2};
    const auto motionOf = [&spread](std::size_t axis) { return spread.diagonal()[static_cast<Eigen::Index>(axis)]; };
    for (auto* next = axes.begin(); next + 1 != axes.end(); ++next) {
        std::iter_swap(next, std::ranges::max_element(next, axes.end(), {}, motionOf));
        const Vector3d column = spread.col(static_cast<Eigen::Index>(*next));
        spread -= column * column.transpose() / std::max(motionOf(*next), 1e-300);
    }
    return axes;
}

void takeLanes(LaneTrack& track, std::span<const Vector3d> parameters) {
    track.source.assign(parameters.size(), {});
    for (std::size_t frame = 0; frame < parameters.size(); ++frame) {
        for (std::size_t lane = 0; lane < track.laneCount; ++lane)
            track.source[frame][lane] =
                static_cast<float>(parameters[frame][static_cast<Eigen::Index>(track.components[lane])]);
    }
}

/// A turn by a small angle changes a lane by a quarter of it.
constexpr double radiansPerLaneUnit = 4;

/// Lets the axes without a lane follow those with one, by least squares. False if they stray too far even so.
bool fitFollowers(LaneTrack& track, std::span<const Vector3d> parameters, const Matrix3d& spread,
                  double allowedRadians) {
    const Matrix3d ordered = spread(track.components, track.components);
    Eigen::Matrix2d ofLanes = ordered.topLeftCorner<2, 2>();
    if (track.laneCount == 1)
        ofLanes << ordered(0, 0), 0, 0, 1;
    for (std::size_t index = track.laneCount; index < maxLanes; ++index) {
        const auto strayRadians = [&](const Eigen::Vector2d& factors) {
            double worst = 0;
            for (const Vector3d& point : parameters) {
                const Vector3d inOrder = point(track.components);
                worst = std::max(worst,
                                 std::abs(inOrder[static_cast<Eigen::Index>(index)] - factors.dot(inOrder.head<2>())) /
                                     (1 + point.squaredNorm()));
            }
            return radiansPerLaneUnit * worst;
        };
        if (strayRadians({0, 0}) <= (track.laneCount == 1 ? 0.7 : 1) * allowedRadians)
            continue;
        Eigen::Vector2d factors = ofLanes.inverse() * ordered.col(static_cast<Eigen::Index>(index)).head<2>();
        factors[1] = track.laneCount == 1 ? 0 : factors[1];
        const auto first = LaneLink::unitsOfFactor(factors[0]);
        const auto second = LaneLink::unitsOfFactor(factors[1]);
        if (!first || !second || strayRadians(factors) > allowedRadians)
            return false;
        std::swap(track.components[index], track.components[track.laneCount + track.followers.size()]);
        track.followers.push_back({*first, *second, 0});
    }
    return true;
}

bool decodesWithin(const LaneTrack& track, std::span<const TrackValue> samples, double allowedRadians) {
    for (std::size_t frame = 0; frame < samples.size(); ++frame) {
        if (!(radiansBetween(track.decode(track.source[frame]), samples[frame]) <= allowedRadians))
            return false;
    }
    return true;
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

/// Gives the track its three lanes, and estimates their bits.
double takeFreeLanes(LaneTrack& track, std::span<const TrackValue> samples, const Matrix3d& stiffness) {
    const std::vector<Vector3d> parameters = toRodrigues(samples, track.base);
    const std::vector<Vector3d> laneBends = bends(parameters);
    track.laneCount = maxLanes;
    track.components = axesByMotion(spreadOf(laneBends));
    takeLanes(track, parameters);

    const LaneValues leeway = rotationLeeway(track, stiffness);
    const Eigen::Array3d steps(leeway[0], leeway[1], leeway[2]);
    double detailBits = 0;
    for (const Vector3d& bend : laneBends)
        detailBits += std::log2((bend(track.components).array().abs() / steps + 1).prod()) /
                      static_cast<double>(laneBends.size());
    Eigen::Array3d extents = Eigen::Array3d::Zero();
    for (const Vector3d& point : parameters)
        extents = extents.max(point(track.components).array().abs());
    const auto frames = static_cast<double>(samples.size());
    constexpr double framesPerKnot = 24;
    constexpr double stillBits = 40;
    return frames * detailBits + (1.5 + frames / framesPerKnot) * std::log2((extents / steps + 1).prod()) +
           (track.still ? stillBits : 0);
}

} // namespace

double radiansBetween(const TrackValue& a, const TrackValue& b) {
    return distanceBetween(Channel::Rotation, toDoubles(a), toDoubles(b));
}

std::optional<LaneTrack> fitConstrainedRotation(Track track, std::span<const TrackValue> samples,
                                                const TrackValue& rest, double allowedRadians) {
    const Quaterniond mean = meanRotation(samples);
    std::array<LaneTrack, 3> bases{basedOn(track, rest, {}), basedOn(track, rest, roundStill(mean, Precision::Coarse)),
                                   basedOn(track, rest, roundStill(mean, Precision::Fine))};
    for (LaneTrack& still : std::span(bases).subspan(1)) {
        still.source.resize(samples.size());
        if (decodesWithin(still, samples, allowedRadians))
            return still;
    }
    std::array<std::vector<Vector3d>, 3> parameters;
    std::ranges::transform(bases, parameters.begin(),
                           [&](const LaneTrack& based) { return toRodrigues(samples, based.base); });
    for (std::size_t laneCount = 1; laneCount < maxLanes; ++laneCount) {
        for (std::size_t index = 0; index < bases.size(); ++index) {
            // Far from its base, a lane's steps are uneven.
            if (index == 0 &&
                std::ranges::any_of(parameters[0], [](const Vector3d& point) { return point.squaredNorm() > 1; }))
                continue;
            const Matrix3d spread = spreadOf(parameters[index]);
            LaneTrack fitted = bases[index];
            fitted.laneCount = laneCount;
            fitted.components = axesByMotion(spread);
            if (!fitFollowers(fitted, parameters[index], spread, allowedRadians))
                continue;
            takeLanes(fitted, parameters[index]);
            if (decodesWithin(fitted, samples, allowedRadians))
                return fitted;
        }
    }
    return std::nullopt;
}

LaneTrack fitFreeRotation(Track track, std::span<const TrackValue> samples, const TrackValue& rest,
                          const Matrix3d& stiffness) {
    LaneTrack fromRest = basedOn(track, rest, {});
    LaneTrack fromMean = basedOn(track, rest, roundStill(meanRotation(samples), Precision::Coarse));
    return takeFreeLanes(fromRest, samples, stiffness) <= takeFreeLanes(fromMean, samples, stiffness) ? fromRest
                                                                                                      : fromMean;
}

Matrix3d turnPerLane(const LaneTrack& track, const LaneValues& lanes) {
    const auto asPoint = [&track](const LaneValues& values) {
        return Eigen::Vector3f(track.parametersOf(values).data()).cast<double>().eval();
    };
    const Vector3d p = asPoint(lanes);
    const double squared = p.squaredNorm();
    Matrix3d turn = Matrix3d::Zero();
    for (std::size_t lane = 0; lane < track.laneCount; ++lane) {
        LaneValues unit{};
        unit[lane] = 1;
        const Vector3d step = asPoint(unit);
        turn.col(static_cast<Eigen::Index>(lane)) = (1 - squared) * step + 2 * p.cross(step) + 2 * p * p.dot(step);
    }
    return turn * (radiansPerLaneUnit / ((1 + squared) * (1 + squared)));
}

LaneValues rotationLeeway(const LaneTrack& track, const Matrix3d& stiffness) {
    Eigen::Vector3f sum = Eigen::Vector3f::Zero();
    for (const LaneValues& lanes : track.source)
        sum += Eigen::Vector3f(lanes.data());
    sum /= static_cast<float>(track.source.size());
    // Seen from the turned bone, lanes act as they do on the base for the opposite turn.
    const Matrix3d turn = turnPerLane(track, {-sum[0], -sum[1], -sum[2]});
    const Vector3d perUnit = (turn.transpose() * stiffness * turn).diagonal().cwiseSqrt();
    LaneValues leeway{};
    for (std::size_t lane = 0; lane < track.laneCount; ++lane)
        leeway[lane] = static_cast<float>(1 / perUnit[static_cast<Eigen::Index>(lane)]);
    return leeway;
}

} // namespace posepress::adaptive
