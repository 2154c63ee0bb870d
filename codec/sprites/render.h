#pragma once

#include "codec/sprites/compress.h"

namespace posepress::sprites {

enum class Filter : std::uint8_t { Nearest, Bilinear };

/// How a sprite lands on a target image.
struct View {
    Size target;
    /// Where the pivot lies, in the target's pixels.
    double pivotX = 0;
    double pivotY = 0;
    double scale = 1;
    Filter filter = Filter::Nearest;
    /// Which mip level the textures are.
    int mipLevel = 0;

    /// The frame alone, pixel for pixel.
    [[nodiscard]] static View ofFrame(const runtime::SpriteFrame& frame);
};

/// Draws as a graphics card does, without blending: a pixel belongs to the quad if its centre does, and filtering reads
/// whatever lies around in the texture, clamped at the texture's edge.
void drawQuad(Image& target, const runtime::SpriteQuad& quad, const Image& texture, const View& view);

/// From the runtime's quads.
[[nodiscard]] Image renderPose(const Atlas& atlas, runtime::SpritePose pose, const View& view);
[[nodiscard]] Image renderPose(const runtime::Sprites& sprites, std::span<const Image> pages, runtime::SpritePose pose,
                               const View& view);
/// An uncut frame as one quad on a texture of its own, for comparison.
[[nodiscard]] Image renderWhole(const Image& frame, Point pivot, Flip flip, const View& view);

/// In the channel and pixel where two images of one size differ most. Colour does not count where both are transparent,
/// nor against a pixel that was not drawn.
[[nodiscard]] int largestDifference(const Image& original, const Image& rebuilt);
[[nodiscard]] inline int visibleDifference(Pixel original, Pixel rebuilt) {
    if (original == rebuilt)
        return 0;
    if (alphaOf(original) == 0 || alphaOf(rebuilt) == 0)
        return static_cast<int>(alphaOf(original | rebuilt));
    return differenceOf(original, rebuilt);
}

} // namespace posepress::sprites
