#pragma once

#include "codec/io/files.h"
#include "codec/sprites/settings.h"

/// Atlas pages in Khronos's KTX 2.0 container.
namespace posepress::sprites {

struct Ktx2Page {
    Size size;
    Texture texture;
    /// The page's own blocks or pixels, in rows, and then those of each mip level.
    std::vector<Bytes> levels;

    /// As a graphics card reads them.
    [[nodiscard]] std::vector<Image> decodeLevels() const;
};

[[nodiscard]] bool isKtx2(std::span<const std::uint8_t> bytes);
[[nodiscard]] Bytes encodeKtx2(const Ktx2Page& page, Alpha alpha);
/// Only what encodeKtx2 can write. Throws Error with the cause, for the caller to put the name in front.
[[nodiscard]] Ktx2Page decodeKtx2(std::span<const std::uint8_t> bytes);

} // namespace posepress::sprites
