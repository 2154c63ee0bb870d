#include "widgets/heat_scale.h"

#include "widgets/text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace posepress {
namespace {

constexpr std::array<QColor, HeatScale::decadeCount + 1> stops{
    {{76, 102, 142}, {108, 116, 204}, {204, 104, 176}, {250, 152, 82}, {254, 240, 128}}};

} // namespace

double HeatScale::errorAtStop(int stop) const {
    return lowest * std::pow(10.0, stop);
}

float HeatScale::heat(double error) const {
    if (error <= lowest)
        return 0;
    // In this order, NaN comes out as the hottest.
    return static_cast<float>(std::min(1.0, std::log10(error / lowest) / decadeCount));
}

QString HeatScale::unitSuffix() const {
    return unit == ErrorUnit::Degrees ? "°" : " mm";
}

QString HeatScale::format(double error) const {
    return formatNumber(error) + unitSuffix();
}

std::span<const QColor> HeatScale::ramp() {
    return stops;
}

QRgb HeatScale::color(float heat) {
    const float place = heat * decadeCount;
    const auto stop = std::min<std::size_t>(static_cast<std::size_t>(place), decadeCount - 1);
    const auto mix = [share = place - static_cast<float>(stop)](int from, int to) {
        return from + qRound(share * static_cast<float>(to - from));
    };
    const QRgb from = stops[stop].rgb();
    const QRgb to = stops[stop + 1].rgb();
    return qRgb(mix(qRed(from), qRed(to)), mix(qGreen(from), qGreen(to)), mix(qBlue(from), qBlue(to)));
}

} // namespace posepress
