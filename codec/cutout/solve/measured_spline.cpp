#include "codec/cutout/solve/measured_spline.h"

#include <numeric>

namespace posepress::cutout {
namespace {

Point pointOn(const std::array<Point, 4>& p, double t) {
    const double rest = 1 - t;
    return rest * rest * (rest * p[0] + 3 * t * p[1]) + t * t * (3 * rest * p[2] + t * p[3]);
}

Point velocityOn(const std::array<Point, 4>& p, double t) {
    const double rest = 1 - t;
    return 3 * (rest * rest * (p[1] - p[0]) + 2 * rest * t * (p[2] - p[1]) + t * t * (p[3] - p[2]));
}

/// A handle may lie on its knot, where the curve stands still but has a direction.
Point directionOn(const std::array<Point, 4>& p, double t) {
    return velocityOn(p, std::clamp(t, 1e-6, 1 - 1e-6));
}

/// Gauss and Legendre's rule of three points. Being smooth in its ends, it adds no kinks for baking to follow.
double arcLength(const std::array<Point, 4>& p, double from, double to) {
    const double middle = (from + to) / 2, side = (to - from) / 2 * std::sqrt(0.6);
    const auto speed = [&](double t) { return velocityOn(p, t).norm(); };
    return (5 * speed(middle - side) + 8 * speed(middle) + 5 * speed(middle + side)) * (to - from) / 18;
}

/// The parameter that lies a share of the curve's length from its start.
double parameterAlong(const std::array<Point, 4>& p, double share) {
    constexpr std::size_t partCount = 8;
    const auto startOf = [](std::size_t part) { return static_cast<double>(part) / partCount; };
    std::array<double, partCount> lengths{};
    for (std::size_t part = 0; part < partCount; ++part)
        lengths[part] = arcLength(p, startOf(part), startOf(part + 1));
    double left = share * std::accumulate(lengths.begin(), lengths.end(), 0.0);
    std::size_t part = 0;
    while (part + 1 < partCount && left > lengths[part])
        left -= lengths[part++];

    // Newton's method, inside a bracket.
    double low = startOf(part), high = startOf(part + 1), t = (low + high) / 2;
    for (int round = 0; round < 48; ++round) {
        const double excess = arcLength(p, startOf(part), t) - left;
        if (std::abs(excess) < 1e-7)
            break;
        (excess > 0 ? high : low) = t;
        const double next = t - excess / velocityOn(p, t).norm();
        t = next > low && next < high ? next : (low + high) / 2;
    }
    return t;
}

/// A little short of the truth, but it is what the lengths in Spine's exports are, and animators place bones by it.
double lengthOfFourChords(const std::array<Point, 4>& p) {
    double length = 0;
    for (const double t : {0.0, 0.25, 0.5, 0.75})
        length += (pointOn(p, t + 0.25) - pointOn(p, t)).norm();
    return length;
}

} // namespace

MeasuredSpline::MeasuredSpline(const Spline& spline, std::span<const Point> points) : spline_(spline), points_(points) {
    double length = 0;
    for (std::size_t index = 0; index < points.size() / 3 - (spline.isClosed ? 0 : 1); ++index) {
        length = spline.hasConstantSpeed ? length + lengthOfFourChords(curve(index))
                                         : std::max(length, spline.restLengthsPx[index]);
        endsPx_.push_back(length);
    }
}

MeasuredSpline::Bezier MeasuredSpline::curve(std::size_t index) const {
    const auto point = [&](std::size_t place) { return points_[(3 * index + place) % points_.size()]; };
    return {point(1), point(2), point(3), point(4)};
}

MeasuredSpline::Place MeasuredSpline::at(double distancePx) const {
    if (spline_.isClosed && lengthPx() > 0)
        distancePx -= std::floor(distancePx / lengthPx()) * lengthPx();
    if (!(distancePx > 0 && distancePx < lengthPx())) {
        const bool isPast = distancePx > 0;
        const Bezier end = curve(isPast ? endsPx_.size() - 1 : 0);
        const Point direction = directionOn(end, isPast ? 1 : 0).normalized();
        return {end[isPast ? 3 : 0] + direction * (distancePx - (isPast ? lengthPx() : 0)), direction};
    }
    const auto index = static_cast<std::size_t>(std::ranges::upper_bound(endsPx_, distancePx) - endsPx_.begin());
    const double startPx = index == 0 ? 0 : endsPx_[index - 1];
    const double share = (distancePx - startPx) / (endsPx_[index] - startPx);
    const Bezier bezier = curve(index);
    const double t = spline_.hasConstantSpeed ? parameterAlong(bezier, share) : share;
    return {pointOn(bezier, t), directionOn(bezier, t)};
}

} // namespace posepress::cutout
