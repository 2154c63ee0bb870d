#pragma once

#include "codec/sprites/texture/texture.h"

#include <array>
#include <memory>

struct astcenc_context;

namespace posepress::sprites {

using AstcBlock = std::array<std::uint8_t, astcBlockBytes>;
using AstcBlocks = std::vector<AstcBlock>;

/// A block of one colour, which is transparent black.
inline constexpr AstcBlock transparentAstcBlock{0xFC, 0xFD, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF};

/// Arm's encoder and decoder of sRGB blocks. It is slow to make, and serves one thread at a time.
class AstcCodec {
public:
    explicit AstcCodec(Size block);

    /// The texels of one block, in rows.
    [[nodiscard]] AstcBlock encode(std::vector<Pixel> texels);
    /// `blocks` are in rows, and cover `size`.
    [[nodiscard]] Image decode(std::span<const std::uint8_t> blocks, Size size);
    [[nodiscard]] Image decode(std::span<const AstcBlock> blocks, Size size);

private:
    Size block_;
    std::unique_ptr<astcenc_context, void (*)(astcenc_context*)> context_;
};

} // namespace posepress::sprites
