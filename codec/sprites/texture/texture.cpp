#include "codec/sprites/texture/texture.h"

#include "codec/sprites/sprite_set.h"

#include <array>

namespace posepress::sprites {

std::span<const std::string_view> textureFormatNames() {
    static constexpr std::array<std::string_view, 3> names{"png", "astc", "rgba"};
    return names;
}

std::optional<std::string> whyNotWritten(std::string_view formatName) {
    if (formatName != "bc7" && formatName != "etc2")
        return std::nullopt;
    return std::string(formatName == "bc7" ? "BC7" : "ETC2") +
           " is not available, since Debian 12 and conda-forge have no encoder for it; use astc, or png where the "
           "graphics card lacks ASTC";
}

std::span<const std::string_view> astcBlockNames() {
    static constexpr std::array<std::string_view, std::size(astcBlocks)> names{
        "4x4", "5x4", "5x5", "6x5", "6x6", "8x5", "8x6", "8x8", "10x5", "10x6", "10x8", "10x10", "12x10", "12x12"};
    return names;
}

std::size_t astcBlockIndex(Size block) {
    return static_cast<std::size_t>(std::ranges::find(astcBlocks, block) - astcBlocks);
}

Size Texture::cell() const {
    const Size unit = hasBlocks() ? block : Size{1, 1};
    return {unit.width << (levelCount() - 1), unit.height << (levelCount() - 1)};
}

int Texture::mipGutterPixels() const {
    // A chunk may end anywhere in a texel. The next texel's centre is then less than one away, and its far side half
    // a texel further.
    const int texelPixels = 1 << (levelCount() - 1);
    return texelPixels * 3 / 2 - 1;
}

std::int64_t Texture::levelBytes(Size page, int level) const {
    const Size size = sizeOfLevel(page, level);
    return hasBlocks() ? astcBlockBytes * blocksOver(size, block).area() : channelCount * size.area();
}

std::int64_t Texture::videoBytes(Size page) const {
    std::int64_t bytes = 0;
    for (int level = 0; level < levelCount(); ++level)
        bytes += levelBytes(page, level);
    return bytes;
}

std::string Texture::name() const {
    if (hasBlocks())
        return "ASTC " + describe(block);
    return isKtx2() ? "RGBA" : "PNG";
}

} // namespace posepress::sprites
