#pragma once

#include <QColor>

#include <span>

namespace posepress {

/// Turns errors into colours. The scale is logarithmic and does not follow the data, so a colour keeps its meaning
/// while settings change. Lightness rises with the error, so it reads the same with any colour blindness.
struct HeatScale {
    /// The ramp has a colour at each end, and one for each power of ten between.
    static constexpr int decadeCount = 4;

    /// Errors up to this have the coldest colour.
    double lowMm = 0.01;

    [[nodiscard]] double stopMm(int stop) const;
    /// The place on the ramp, from 0 to 1.
    [[nodiscard]] float heat(double errorMm) const;

    [[nodiscard]] static std::span<const QColor> ramp();
    [[nodiscard]] static QRgb color(float heat);

    bool operator==(const HeatScale&) const = default;
};

} // namespace posepress
