#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

/// The colours of errors, wherever they are shown. Lightness rises with the error, so they read the same with any
/// colour blindness.
namespace posepress {

/// Red, green and blue, from 0 to 255.
using HeatColour = std::array<int, 3>;

/// A colour for each power of ten.
inline constexpr std::array<HeatColour, 5> heatStops{
    {{56, 70, 132}, {46, 114, 188}, {62, 178, 160}, {250, 160, 70}, {254, 240, 128}}};
inline constexpr int heatDecadeCount = heatStops.size() - 1;

/// The place on a logarithmic scale, from 0 for errors up to `coldest`, to 1 from `hottest` on.
inline float heatOf(double error, double coldest, double hottest) {
    if (error <= coldest)
        return 0;
    // In this order, NaN comes out as the hottest.
    return static_cast<float>(std::min(1.0, std::log10(error / coldest) / std::log10(hottest / coldest)));
}

inline float heatOf(double error, double coldest) {
    return heatOf(error, coldest, coldest * std::pow(10.0, heatDecadeCount));
}

inline HeatColour heatColour(float heat, std::span<const HeatColour> stops = heatStops) {
    const float place = heat * static_cast<float>(stops.size() - 1);
    const auto stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    HeatColour colour = stops[stop];
    for (std::size_t part = 0; part < colour.size(); ++part)
        colour[part] += static_cast<int>(
            std::lround((place - static_cast<float>(stop)) * static_cast<float>(stops[stop + 1][part] - colour[part])));
    return colour;
}

} // namespace posepress
