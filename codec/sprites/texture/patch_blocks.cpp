#include "codec/sprites/texture/patch_blocks.h"

#include "codec/sprites/texture/block_fit.h"
#include "codec/sprites/texture/mip_levels.h"

#include <utility>

namespace posepress::sprites {

void PatchBlocks::fit(std::span<const Image> patches, const Work& work) {
    sizes_.resize(patches.size());
    blocks_.resize(patches.size() * static_cast<std::size_t>(texture_.levelCount()));
    std::vector<Image> levels;
    std::vector<std::size_t> places;
    for (std::size_t patch = 0; patch < patches.size(); ++patch) {
        work.throwIfCancelled();
        if (std::exchange(sizes_[patch], patches[patch].size()) == patches[patch].size())
            continue;
        std::size_t place = patch * static_cast<std::size_t>(texture_.levelCount());
        for (Image& level : withMipLevels(patches[patch], texture_.levelCount(), alpha_)) {
            levels.push_back(std::move(level));
            places.push_back(place++);
        }
    }
    std::vector<AstcBlocks> fitted = fitBlocks(levels, texture_.block, alpha_, work);
    for (std::size_t index = 0; index < places.size(); ++index)
        blocks_[places[index]] = std::move(fitted[index]);
}

const AstcBlocks& PatchBlocks::blocksOf(std::size_t patch, int level) const {
    return blocks_[patch * static_cast<std::size_t>(texture_.levelCount()) + static_cast<std::size_t>(level)];
}

std::vector<Image> PatchBlocks::decodePatches() const {
    AstcCodec codec(texture_.block);
    std::vector<Image> patches;
    for (const Size size : sizes_)
        patches.push_back(codec.decode(blocksOf(patches.size(), 0), size));
    return patches;
}

std::vector<AstcBlocks> PatchBlocks::blocksOfPage(const PageLayout& layout, std::size_t page) const {
    const Size block = texture_.block;
    std::vector<AstcBlocks> levels;
    for (int level = 0; level < texture_.levelCount(); ++level) {
        const Size counts = blocksOver(sizeOfLevel(layout.pages[page], level), block);
        AstcBlocks& all = levels.emplace_back(static_cast<std::size_t>(counts.area()), transparentAstcBlock);
        for (std::size_t patch = 0; patch < sizes_.size(); ++patch) {
            const Spot& spot = layout.spots[patch];
            if (spot.page != page)
                continue;
            const Size own = blocksOver(sizeOfLevel(sizes_[patch], level), block);
            const std::ptrdiff_t left = (spot.x >> level) / block.width;
            const std::ptrdiff_t top = (spot.y >> level) / block.height;
            for (std::ptrdiff_t row = 0; row < own.height; ++row)
                std::copy_n(blocksOf(patch, level).begin() + row * own.width, own.width,
                            all.begin() + (top + row) * counts.width + left);
        }
    }
    return levels;
}

} // namespace posepress::sprites
