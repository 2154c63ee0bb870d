#pragma once

#include <posepress/format/cutout.h>

/// Splitting easing curves, for the converter and for unpacking alike.
namespace posepress::runtime::format::cutout {

/// One coordinate of a cubic Bézier curve.
struct Cubic {
    double p0, p1, p2, p3;

    /// de Casteljau's steps, each with a parameter of its own.
    double blossom(double u, double v, double w) const noexcept {
        const auto mix = [](double from, double to, double t) { return from + (to - from) * t; };
        const double a = mix(p0, p1, u), b = mix(p1, p2, u), c = mix(p2, p3, u);
        return mix(mix(a, b, v), mix(b, c, v), w);
    }

    double at(double t) const noexcept { return blossom(t, t, t); }

    Cubic between(double from, double to) const noexcept {
        return {at(from), blossom(from, from, to), blossom(from, to, to), at(to)};
    }

    /// The parameter at which a rising curve has this value.
    double solve(double value) const noexcept {
        if (value <= p0 || value >= p3)
            return value <= p0 ? 0 : 1;
        double t = 0.5;
        double step = 0.25;
        for (int halving = 0; halving < 36; ++halving, step /= 2)
            t += at(t) < value ? step : -step;
        return t;
    }
};

/// The curve stretched to run from (0, 0) to (1, 1). One that hardly rises becomes a line.
inline Shape shapeOf(const Cubic& x, const Cubic& y) noexcept {
    const double width = x.p3 - x.p0;
    const double height = y.p3 - y.p0;
    if (!(width > 1e-12 && std::abs(height) > 1e-12))
        return {1.0F / 3, 1.0F / 3, 2.0F / 3, 2.0F / 3};
    return {static_cast<float>((x.p1 - x.p0) / width), static_cast<float>((y.p1 - y.p0) / height),
            static_cast<float>((x.p2 - x.p0) / width), static_cast<float>((y.p2 - y.p0) / height)};
}

inline Cubic timeOf(const Shape& shape) noexcept {
    return {0, shape.x1, shape.x2, 1};
}

inline Cubic blendOf(const Shape& shape) noexcept {
    return {0, shape.y1, shape.y2, 1};
}

/// The part of a curve between two shares of its time, as a curve of its own.
inline Shape partOf(const Shape& shape, double fromShare, double toShare) noexcept {
    const double from = timeOf(shape).solve(fromShare);
    const double to = timeOf(shape).solve(toShare);
    return shapeOf(timeOf(shape).between(from, to), blendOf(shape).between(from, to));
}

} // namespace posepress::runtime::format::cutout
