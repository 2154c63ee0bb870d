#include "codec/pipeline/sprites/page_files.h"

#include "codec/io/sprites/image_file.h"
#include "codec/io/sprites/ktx2.h"
#include "codec/sprites/texture/mip_levels.h"

namespace posepress::sprites {
namespace {

template <typename Element>
Bytes bytesOfLevel(std::span<const Element> elements) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(elements.data());
    return {first, first + elements.size_bytes()};
}

void addKtx2Page(PageFiles& pages, const Compressed& compressed, std::size_t index, const Texture& texture) {
    const Alpha alpha = compressed.atlas.sprites.alpha();
    std::vector<Image> exact = withMipLevels(compressed.atlas.pages[index], texture.levelCount(), alpha);
    const bool hasBlocks = index < compressed.blocks.size();
    Ktx2Page page{exact.front().size(), hasBlocks ? texture : texture.exact(), {}};
    for (std::size_t level = 0; level < exact.size(); ++level)
        page.levels.push_back(hasBlocks ? bytesOfLevel<AstcBlock>(compressed.blocks[index][level])
                                        : bytesOfLevel<Pixel>(exact[level].pixels()));
    pages.files[index] = encodeKtx2(page, alpha);

    const Ktx2Page written = decodeKtx2(pages.files[index]);
    std::vector<Image> decoded = written.decodeLevels();
    pages.textures[index] = written.texture;
    pages.decoded[index] = std::move(decoded.front());
    for (std::size_t level = 1; level < exact.size(); ++level) {
        pages.mips[level - 1].exact[index] = std::move(exact[level]);
        pages.mips[level - 1].decoded[index] = std::move(decoded[level]);
    }
}

} // namespace

PageFiles encodePages(const Compressed& compressed, const Texture& texture, const Work& work) {
    const std::size_t count = compressed.atlas.pages.size();
    const std::vector<Image> blank(count);
    PageFiles pages{std::vector<Bytes>(count), std::vector<Texture>(count), blank,
                    std::vector(static_cast<std::size_t>(texture.levelCount() - 1), MipPages{blank, blank})};
    parallelFor(count, work, [&](std::size_t page, const Work&) {
        if (texture.isKtx2())
            return addKtx2Page(pages, compressed, page, texture);
        pages.files[page] = encodePng(compressed.atlas.pages[page]);
        pages.decoded[page] = std::move(ImageFile(pages.files[page]).decode().front());
    });
    return pages;
}

} // namespace posepress::sprites
