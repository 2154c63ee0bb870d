#include "codec/sprites/settings.h"

#include "codec/core/error.h"
#include "codec/sprites/sprite_set.h"

#include <array>
#include <bit>

namespace posepress::sprites {
namespace {

void checkRange(const char* name, int value, IntRange range) {
    if (!range.contains(value))
        throw Error(std::string(name) + " must be " + std::to_string(range.min) + " to " + std::to_string(range.max) +
                    ", not " + std::to_string(value));
}

} // namespace

std::span<const std::string_view> methodNames() {
    static constexpr std::array<std::string_view, 2> names{"auto", "grid"};
    return names;
}

std::span<const std::string_view> roundingNames() {
    static constexpr std::array<std::string_view, 3> names{"none", "multiple-of-four", "power-of-two"};
    return names;
}

std::span<const std::string_view> alphaNames() {
    static constexpr std::array<std::string_view, 3> names{"straight", "bleed", "premultiplied"};
    return names;
}

int Settings::largestPageSide() const {
    if (rounding == PageRounding::PowerOfTwo)
        return static_cast<int>(std::bit_floor(static_cast<unsigned>(maxPageSide)));
    return rounding == PageRounding::MultipleOfFour ? maxPageSide / 4 * 4 : maxPageSide;
}

int Settings::largestChunkSide() const {
    const int side = largestPageSide();
    const Size cell = texture.cell();
    return side - std::max(side % cell.width, side % cell.height) - 2 * storedGutterPixels();
}

void Settings::check() const {
    checkRange("the chunk width", chunkSize.width, chunkSideRange);
    checkRange("the chunk height", chunkSize.height, chunkSideRange);
    checkRange("the detail", detail, detailRange);
    checkRange("the tolerance", tolerance, toleranceRange);
    checkRange("the gutter", gutterPixels, gutterRange);
    checkRange("the trim margin", trimMarginPixels, trimMarginRange);
    checkRange("the page size", maxPageSide, pageSideRange);
    checkRange("the number of mip levels", texture.mipLevels, mipLevelRange);
    checkRange("the least PSNR", minPsnrDecibels.value_or(minPsnrRange.min), minPsnrRange);
    if (astcBlockIndex(texture.block) == std::size(astcBlocks))
        throw Error("ASTC has no blocks of " + describe(texture.block));
    if (largestChunkSide() < chunkSideRange.min)
        throw Error("pages of " + describe(Size{largestPageSide(), largestPageSide()}) + " are too small for " +
                    texture.name() + " with its mip levels; allow larger pages, or take fewer levels");
    if (method == Method::Grid && std::max(chunkSize.width, chunkSize.height) > largestChunkSide())
        throw Error("a chunk of " + describe(chunkSize) + " with its gutter does not fit on a page of " +
                    describe(Size{largestPageSide(), largestPageSide()}));
}

} // namespace posepress::sprites
