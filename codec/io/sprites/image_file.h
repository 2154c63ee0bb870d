#pragma once

#include "codec/io/files.h"
#include "codec/sprites/sprite_set.h"

#include <optional>

namespace posepress::sprites {

enum class ImageFormat : std::uint8_t { Png, Gif, Bmp, Jpeg, Apng, Webp, Aseprite };

/// What is known of an image file without decoding it.
struct ImageFacts {
    Size size;
    /// For each frame of an animation.
    std::vector<std::uint32_t> delaysMicroseconds = {};
    /// Zero for no limit.
    std::uint16_t repeatCount = 0;
    /// What decoding will change or leave out.
    std::vector<std::string> warnings = {};
    /// Without any, an animation is all the frames.
    std::vector<Animation> tags = {};
    /// For each frame, or for none.
    std::vector<Point> pivots = {};

    /// A single frame is a still, and a delay shorter than this lasts 100 ms.
    void playAsBrowsersDo(std::uint32_t shortestMicroseconds);
    [[nodiscard]] bool isAnimated() const { return !delaysMicroseconds.empty(); }
    [[nodiscard]] std::size_t frameCount() const { return std::max<std::size_t>(1, delaysMicroseconds.size()); }
};

/// A PNG, GIF, WebP, BMP, JPEG or Aseprite file, whatever its name says. Errors give the cause, for the caller to put
/// the name in front.
class ImageFile {
public:
    /// Throws Error if it is damaged, cut short or past the size limit.
    explicit ImageFile(Bytes bytes);

    [[nodiscard]] const ImageFacts& facts() const { return facts_; }
    /// Each frame whole, as a viewer shows it, and with the colour under alpha 0 as it is in the file.
    [[nodiscard]] std::vector<Image> decode() const;

private:
    Bytes bytes_;
    ImageFormat format_;
    ImageFacts facts_;
};

/// Zeroes the pixels that are transparent or have the key's colour.
void clearInvisible(Image& image, std::optional<Pixel> colourKey);

[[nodiscard]] Bytes encodePng(const Image& image);

} // namespace posepress::sprites
