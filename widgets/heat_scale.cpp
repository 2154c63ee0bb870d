#include "widgets/heat_scale.h"

#include "codec/analysis/heat_colours.h"
#include "widgets/text.h"

namespace posepress {
namespace {

constexpr std::array<HeatColour, 4> coolStops{{heatStops[0], heatStops[1], heatStops[2], {160, 226, 180}}};
constexpr std::array<HeatColour, 3> warmStops{{{226, 56, 48}, heatStops[3], heatStops[4]}};

/// The nearest of 1, 2, 5, 10, 20… that is not above it, or not below it.
double roundEnd(double value, bool isUpwards) {
    const double power = std::pow(10.0, std::floor(std::log10(value)));
    constexpr double slack = 1e-6;
    double below = power;
    for (const double step : {1, 2, 5, 10}) {
        if (isUpwards && step * power >= value * (1 - slack))
            return step * power;
        below = step * power <= value * (1 + slack) ? step * power : below;
    }
    return below;
}

QRgb toRgb(const HeatColour& colour) {
    return qRgb(colour[0], colour[1], colour[2]);
}

} // namespace

HeatScale HeatScale::fitted(double low, double worst, ErrorUnit unit, std::optional<double> tolerance) {
    constexpr double leastEnd = 1e-6;
    constexpr double greatestEnd = 1e9;
    // In this order, NaN gives way.
    const double top = std::min(greatestEnd, std::max(leastEnd, worst));
    const double coolTop = tolerance.value_or(top);
    const double bottom = std::clamp(std::max(0.0, low), coolTop / 1000, coolTop / 2);
    return {roundEnd(bottom, false), unit, roundEnd(std::max(top, 2 * tolerance.value_or(0)), true), tolerance};
}

float HeatScale::heat(double error) const {
    if (!tolerance)
        return heatOf(error, lowest, highest);
    if (error <= *tolerance)
        return toleranceHeat * heatOf(error, lowest, *tolerance);
    return std::max(std::lerp(toleranceHeat, 1.0F, heatOf(error, *tolerance, highest)),
                    std::nextafter(toleranceHeat, 1.0F));
}

QRgb HeatScale::colorAt(float heat) const {
    if (!tolerance)
        return color(heat);
    return toRgb(isOverTolerance(heat) ? heatColour((heat - toleranceHeat) / (1 - toleranceHeat), warmStops)
                                       : heatColour(heat / toleranceHeat, coolStops));
}

QString HeatScale::unitSuffix() const {
    return unit == ErrorUnit::Degrees ? "°" : unit == ErrorUnit::Pixels ? " px" : " mm";
}

QString HeatScale::format(double error) const {
    return formatNumber(error) + unitSuffix();
}

QRgb HeatScale::color(float heat) {
    return toRgb(heatColour(heat));
}

} // namespace posepress
