#pragma once

#include <QColor>

#include <optional>

namespace posepress {

enum class ErrorUnit : std::uint8_t { Millimetres, Degrees, Pixels };

/// Turns errors into colours, on a logarithmic scale. Lightness rises with the error, so it reads the same with any
/// colour blindness. With a tolerance there are two ramps, each of which rises so: a cool one up to it, and a warm one
/// above it. Those keep their meaning however the ends are moved.
struct HeatScale {
    /// The place of the tolerance on the ramp.
    static constexpr float toleranceHeat = 0.55F;

    /// Errors up to this have the coldest colour.
    double lowest = 0.01;
    ErrorUnit unit = ErrorUnit::Millimetres;
    double highest = lowest * 1e4;
    /// Between the two.
    std::optional<double> tolerance = std::nullopt;

    /// With round ends, such that most of the colours go to errors from `low` to `worst`.
    [[nodiscard]] static HeatScale fitted(double low, double worst, ErrorUnit unit, std::optional<double> tolerance);

    /// The place on the ramp, from 0 to 1.
    [[nodiscard]] float heat(double error) const;
    [[nodiscard]] bool isOverTolerance(float heat) const { return tolerance && heat > toleranceHeat; }
    [[nodiscard]] QRgb colorAt(float heat) const;
    [[nodiscard]] QRgb colorOf(double error) const { return colorAt(heat(error)); }
    /// What follows a number: " mm", "°" or " px".
    [[nodiscard]] QString unitSuffix() const;
    [[nodiscard]] QString format(double error) const;

    /// On the ramp without a tolerance.
    [[nodiscard]] static QRgb color(float heat);

    bool operator==(const HeatScale&) const = default;
};

} // namespace posepress
