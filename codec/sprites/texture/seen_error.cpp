#include "codec/sprites/texture/seen_error.h"

#include <array>
#include <cmath>

namespace posepress::sprites {
namespace {

/// Out of 255: red, green and blue over black, and then over white.
std::array<float, 6> stepsOnScreen(Pixel original, Pixel rebuilt, Alpha alpha) {
    const auto overBlack = [alpha](Pixel pixel, int channel) {
        return static_cast<int>(channelOf(pixel, channel) * (alpha == Alpha::Premultiplied ? 255 : alphaOf(pixel)));
    };
    const int covered = 255 * (static_cast<int>(alphaOf(rebuilt)) - static_cast<int>(alphaOf(original)));
    std::array<float, 6> steps{};
    for (std::size_t place = 0; place < 3; ++place) {
        const int step = overBlack(rebuilt, static_cast<int>(place)) - overBlack(original, static_cast<int>(place));
        steps[place] = static_cast<float>(step) / 255;
        steps[place + 3] = static_cast<float>(step - covered) / 255;
    }
    return steps;
}

} // namespace

int seenDifference(Pixel original, Pixel rebuilt, Alpha alpha) {
    float largest = 0;
    for (const float step : stepsOnScreen(original, rebuilt, alpha))
        largest = std::max(largest, std::abs(step));
    return std::min(255, static_cast<int>(std::ceil(largest)));
}

double seenSquaredError(Pixel original, Pixel rebuilt, Alpha alpha) {
    const std::array<float, 6> steps = stepsOnScreen(original, rebuilt, alpha);
    double sum = 0;
    for (const double step : steps)
        sum += step * step;
    return sum / static_cast<double>(steps.size());
}

SeenError SeenError::between(const Image& original, const Image& rebuilt, Alpha alpha) {
    SeenError error;
    for (std::size_t index = 0; index < original.pixels().size(); ++index) {
        const Pixel wanted = original.pixels()[index];
        error.visiblePixels += alphaOf(wanted) != 0;
        if (const Pixel drawn = rebuilt.pixels()[index]; drawn != wanted) {
            error.squaredSum += seenSquaredError(wanted, drawn, alpha);
            error.largest = std::max(error.largest, seenDifference(wanted, drawn, alpha));
        }
    }
    return error;
}

SeenError SeenError::sumOf(std::span<const SeenError> errors) {
    SeenError sum;
    for (const SeenError& each : errors)
        sum = {sum.squaredSum + each.squaredSum, sum.visiblePixels + each.visiblePixels,
               std::max(sum.largest, each.largest)};
    return sum;
}

std::optional<double> SeenError::psnrDecibels() const {
    if (squaredSum == 0)
        return std::nullopt;
    return 10 * std::log10(255.0 * 255.0 * static_cast<double>(std::max<std::int64_t>(visiblePixels, 1)) / squaredSum);
}

} // namespace posepress::sprites
