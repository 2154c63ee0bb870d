#pragma once

#include "codec/sprites/page_layout.h"
#include "codec/sprites/texture/astc_codec.h"

namespace posepress::sprites {

/// The blocks of each patch and of its mip levels. A patch is compressed alone, so nothing can bleed into it, and it
/// looks the same wherever it is laid.
class PatchBlocks {
public:
    explicit PatchBlocks(const Settings& settings) : texture_(settings.texture), alpha_(settings.alpha) {}

    /// Compresses those that are new, or have been split since the call before.
    void fit(std::span<const Image> patches, const Work& work);

    /// At full size.
    [[nodiscard]] std::vector<Image> decodePatches() const;
    /// For each level of the page, its blocks in rows. Those between the patches are transparent.
    [[nodiscard]] std::vector<AstcBlocks> blocksOfPage(const PageLayout& layout, std::size_t page) const;

private:
    [[nodiscard]] const AstcBlocks& blocksOf(std::size_t patch, int level) const;

    Texture texture_;
    Alpha alpha_;
    std::vector<Size> sizes_;
    /// All levels of one patch, and then those of the next.
    std::vector<AstcBlocks> blocks_;
};

} // namespace posepress::sprites
