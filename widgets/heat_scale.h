#pragma once

#include <QColor>

#include <span>

namespace posepress {

enum class ErrorUnit : std::uint8_t { Millimetres, Degrees, Pixels };

/// Turns errors into colours. The scale is logarithmic and does not follow the data, so a colour keeps its meaning
/// while settings change. Lightness rises with the error, so it reads the same with any colour blindness.
struct HeatScale {
    /// The ramp has a colour at each end, and one for each power of ten between.
    static constexpr int decadeCount = 4;

    /// Errors up to this have the coldest colour.
    double lowest = 0.01;
    ErrorUnit unit = ErrorUnit::Millimetres;

    [[nodiscard]] double errorAtStop(int stop) const;
    /// The place on the ramp, from 0 to 1.
    [[nodiscard]] float heat(double error) const;
    /// What follows a number: " mm", "°" or " px".
    [[nodiscard]] QString unitSuffix() const;
    [[nodiscard]] QString format(double error) const;

    [[nodiscard]] static std::span<const QColor> ramp();
    [[nodiscard]] static QRgb color(float heat);

    bool operator==(const HeatScale&) const = default;
};

} // namespace posepress
