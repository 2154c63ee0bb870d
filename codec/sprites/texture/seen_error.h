#pragma once

#include "codec/sprites/settings.h"

/// What a player sees of a wrong pixel: its colour on the screen, over black and over white. Every other background
/// lies between these, and colour counts for as much as its alpha lets through.
namespace posepress::sprites {

/// Out of 255, in the channel and over the background where it is largest. It is rounded up so that it is zero only
/// where nothing differs.
[[nodiscard]] int seenDifference(Pixel original, Pixel rebuilt, Alpha alpha);
/// The mean over the three channels and the two backgrounds.
[[nodiscard]] double seenSquaredError(Pixel original, Pixel rebuilt, Alpha alpha);

/// Of any number of pixels.
struct SeenError {
    /// Also of the pixels that should be blank and are not.
    double squaredSum = 0;
    /// In the original, so that blank space cannot thin the error out.
    std::int64_t visiblePixels = 0;
    /// By seenDifference().
    int largest = 0;

    /// Of two images of one size.
    [[nodiscard]] static SeenError between(const Image& original, const Image& rebuilt, Alpha alpha);
    [[nodiscard]] static SeenError sumOf(std::span<const SeenError> errors);

    /// None where there is no error.
    [[nodiscard]] std::optional<double> psnrDecibels() const;
};

} // namespace posepress::sprites
