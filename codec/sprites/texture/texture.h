#pragma once

#include "codec/sprites/image.h"

#include <optional>
#include <string>
#include <string_view>

namespace posepress::sprites {

/// All but the first are in KTX2 files.
enum class TextureFormat : std::uint8_t { Png, Astc, Rgba };

/// What the settings file and the command line call them, in the order of their values.
[[nodiscard]] std::span<const std::string_view> textureFormatNames();
/// For the name of a well-known format that Posepress does not write: why, and what to use.
[[nodiscard]] std::optional<std::string> whyNotWritten(std::string_view formatName);

/// All that ASTC has, in the order of their Vulkan formats.
inline constexpr Size astcBlocks[] = {{4, 4}, {5, 4},  {5, 5},  {6, 5},  {6, 6},   {8, 5},   {8, 6},
                                      {8, 8}, {10, 5}, {10, 6}, {10, 8}, {10, 10}, {12, 10}, {12, 12}};
inline constexpr int astcBlockBytes = 16;
/// "4x4" and so on, in the order of `astcBlocks`.
[[nodiscard]] std::span<const std::string_view> astcBlockNames();
/// Into `astcBlocks`, or past its end for a size that ASTC lacks.
[[nodiscard]] std::size_t astcBlockIndex(Size block);

/// How many blocks across and down it takes to cover a size.
[[nodiscard]] constexpr Size blocksOver(Size size, Size block) {
    return {(size.width + block.width - 1) / block.width, (size.height + block.height - 1) / block.height};
}
[[nodiscard]] constexpr Size inWholeBlocks(Size size, Size block) {
    const Size blocks = blocksOver(size, block);
    return {blocks.width * block.width, blocks.height * block.height};
}
/// Level 0 is the page itself.
[[nodiscard]] constexpr Size sizeOfLevel(Size page, int level) {
    return {std::max(1, page.width >> level), std::max(1, page.height >> level)};
}

/// How pages are stored. A PNG takes no notice of the other members.
struct Texture {
    TextureFormat format = TextureFormat::Png;
    /// Of ASTC. Every block takes the same bytes, so a larger one means less memory and more loss.
    Size block{4, 4};
    /// Beyond the page itself.
    int mipLevels = 0;
    /// Makes the files smaller, and leaves video memory as it is.
    bool usesZstd = false;

    [[nodiscard]] bool isKtx2() const { return format != TextureFormat::Png; }
    [[nodiscard]] bool hasBlocks() const { return format == TextureFormat::Astc; }
    /// For the pages that hold what is kept out of blocks.
    [[nodiscard]] Texture exact() const { return {TextureFormat::Rgba, {4, 4}, mipLevels, usesZstd}; }
    [[nodiscard]] int levelCount() const { return isKtx2() ? 1 + mipLevels : 1; }
    /// The pixels of a page that one block or texel of its last level covers. No two patches share such a cell.
    [[nodiscard]] Size cell() const;
    /// The least gutter with which filtering any mip level reads only a chunk's true neighbours.
    [[nodiscard]] int mipGutterPixels() const;
    [[nodiscard]] std::int64_t levelBytes(Size page, int level) const;
    /// With all its levels.
    [[nodiscard]] std::int64_t videoBytes(Size page) const;
    /// "PNG", "RGBA" or "ASTC 4x4".
    [[nodiscard]] std::string name() const;

    bool operator==(const Texture&) const = default;
};

} // namespace posepress::sprites
