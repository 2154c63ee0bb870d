#pragma once

#include "codec/cutout/solve/posed_rig.h"

namespace posepress::cutout {

/// A spline in the world, on which places are found by their distance from its start.
class MeasuredSpline {
public:
    struct Place {
        Point point;
        /// Of any length.
        Point direction;
    };

    /// Both must outlive it.
    MeasuredSpline(const Spline& spline, std::span<const Point> points);

    [[nodiscard]] double lengthPx() const { return endsPx_.back(); }
    /// A closed spline repeats, and an open one goes straight on past its ends.
    [[nodiscard]] Place at(double distancePx) const;

private:
    using Bezier = std::array<Point, 4>;

    [[nodiscard]] Bezier curve(std::size_t index) const;

    const Spline& spline_;
    std::span<const Point> points_;
    /// From the start to the end of each curve.
    std::vector<double> endsPx_;
};

} // namespace posepress::cutout
