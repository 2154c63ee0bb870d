#pragma once

#include <algorithm>
#include <array>
#include <cmath>

/// The colours of errors, wherever they are shown. Lightness rises with the error, so they read the same with any
/// colour blindness.
namespace posepress {

/// Red, green and blue, from 0 to 255.
using HeatColour = std::array<int, 3>;

/// A colour for each power of ten.
inline constexpr std::array<HeatColour, 5> heatStops{
    {{76, 102, 142}, {108, 116, 204}, {204, 104, 176}, {250, 152, 82}, {254, 240, 128}}};
inline constexpr int heatDecadeCount = heatStops.size() - 1;

/// The place on the scale, from 0 for errors up to `coldest`, to 1.
inline float heatOf(double error, double coldest) {
    if (error <= coldest)
        return 0;
    // In this order, NaN comes out as the hottest.
    return static_cast<float>(std::min(1.0, std::log10(error / coldest) / heatDecadeCount));
}

inline HeatColour heatColour(float heat) {
    const float place = heat * heatDecadeCount;
    const auto stop = std::min<std::size_t>(static_cast<std::size_t>(place), heatDecadeCount - 1);
    HeatColour colour = heatStops[stop];
    for (std::size_t part = 0; part < colour.size(); ++part)
        colour[part] += static_cast<int>(std::lround((place - static_cast<float>(stop)) *
                                                     static_cast<float>(heatStops[stop + 1][part] - colour[part])));
    return colour;
}

} // namespace posepress
