#pragma once

#include "codec/io/files.h"
#include "codec/sprites/figures.h"

namespace posepress::sprites {

/// The files of an atlas's pages, and what is read back from those very bytes.
struct PageFiles {
    std::vector<Bytes> files;
    std::vector<Texture> textures;
    std::vector<Image> decoded;
    /// From level 1 on.
    std::vector<MipPages> mips;
};

[[nodiscard]] PageFiles encodePages(const Compressed& compressed, const Texture& texture, const Work& work);

} // namespace posepress::sprites
