#include "widgets/heat_scale.h"

#include "codec/analysis/heat_colours.h"
#include "widgets/text.h"

#include <vector>

namespace posepress {

static_assert(HeatScale::decadeCount == heatDecadeCount);

double HeatScale::errorAtStop(int stop) const {
    return lowest * std::pow(10.0, stop);
}

float HeatScale::heat(double error) const {
    return heatOf(error, lowest);
}

QString HeatScale::unitSuffix() const {
    return unit == ErrorUnit::Degrees ? "°" : unit == ErrorUnit::Pixels ? " px" : " mm";
}

QString HeatScale::format(double error) const {
    return formatNumber(error) + unitSuffix();
}

std::span<const QColor> HeatScale::ramp() {
    static const std::vector<QColor> stops = [] {
        std::vector<QColor> colors;
        colors.reserve(heatStops.size());
        for (const auto& [red, green, blue] : heatStops)
            colors.emplace_back(red, green, blue);
        return colors;
    }();
    return stops;
}

QRgb HeatScale::color(float heat) {
    const auto [red, green, blue] = heatColour(heat);
    return qRgb(red, green, blue);
}

} // namespace posepress
