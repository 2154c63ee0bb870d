#include "codec/sprites/image.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace posepress::sprites {

Image Image::cropped(const Rect& rect, Flip flip) const {
    Image result(rect.size());
    for (int y = 0; y < rect.height(); ++y) {
        const Pixel* source = row(flipsY(flip) ? rect.bottom - 1 - y : rect.top + y);
        if (flipsX(flip))
            std::reverse_copy(source + rect.left, source + rect.right, result.row(y));
        else
            std::copy(source + rect.left, source + rect.right, result.row(y));
    }
    return result;
}

void Image::paste(const Image& image, int x, int y) {
    for (int line = 0; line < image.height(); ++line)
        std::copy_n(image.row(line), image.width(), row(y + line) + x);
}

std::uint64_t Image::hash() const {
    return XXH3_64bits(pixels_.data(), pixels_.size() * sizeof(Pixel)) + static_cast<std::uint64_t>(size_.width);
}

bool areAlike(const Image& a, const Image& b, int tolerance) {
    if (tolerance == 0 || a.size() != b.size())
        return a == b;
    return std::ranges::equal(a.pixels(), b.pixels(),
                              [=](Pixel x, Pixel y) { return x == y || differenceOf(x, y) <= tolerance; });
}

} // namespace posepress::sprites
