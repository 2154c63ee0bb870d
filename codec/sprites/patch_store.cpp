#include "codec/sprites/patch_store.h"

#include <tuple>

namespace posepress::sprites {
namespace {

constexpr std::size_t recentCount = 24;
/// Bounds the search among patches that differ but hash alike.
constexpr int mostComparisons = 8;

constexpr std::uint64_t mixed(std::uint64_t value) {
    value *= 0x9E3779B97F4A7C15U;
    return (value ^ value >> 32U) * 0xD6E8FEB86659FD93U;
}

/// The same for all mirror images, since a pixel counts by its distance from the nearer edges.
std::uint64_t mirrorBlindHash(const Image& image) {
    auto hash = static_cast<std::uint64_t>(image.width());
    for (int y = 0; y < image.height(); ++y) {
        const Pixel* row = image.row(y);
        std::uint64_t sum = 0;
        for (int left = 0, right = image.width() - 1; left <= right; ++left, --right)
            sum = sum * 0x100000001B3U + row[left] + row[right];
        hash += mixed(sum + mixed(static_cast<std::uint64_t>(std::min(y + 1, image.height() - y))));
    }
    return hash;
}

bool isAlike(const Image& pixels, const Image& patch, Flip flip, int tolerance) {
    if (flip == Flip::None || patch.size() != pixels.size())
        return areAlike(pixels, patch, tolerance);
    return areAlike(pixels, patch.cropped(patch.rect(), flip), tolerance);
}

std::uint64_t pairOf(int high, int low) {
    return static_cast<std::uint64_t>(high) << 16U | static_cast<std::uint64_t>(low);
}

} // namespace

PatchStore::PatchStore(std::vector<Image>& patches, Mirrors mirrors, int tolerance)
    : patches_(patches), mirrors_(mirrors), tolerance_(tolerance) {}

Placement PatchStore::place(const Image& frame, const Rect& area) {
    Image pixels = frame.cropped(area);
    const std::uint64_t hash = mirrors_ == Mirrors::Match ? mirrorBlindHash(pixels) : pixels.hash();
    std::optional<Known> found = findEqual(pixels, hash);
    std::vector<Recent*> lists;
    if (tolerance_ > 0)
        lists = {&atPlace_[pairOf(area.top, area.left)], &ofShade_[shadeOf(pixels)]};
    for (const Recent* list : lists)
        found = found ? found : findAlike(pixels, *list);

    const Known known = found.value_or(Known{static_cast<std::uint32_t>(patches_.size()), Flip::None});
    if (!found) {
        byHash_.add(hash, known.patch);
        pixelCount_ += area.area();
        patches_.push_back(std::move(pixels));
    }
    for (Recent* list : lists) {
        std::erase(*list, known);
        list->insert(list->begin(), known);
        if (list->size() > recentCount)
            list->pop_back();
    }
    return {known.patch, known.flip, area.left, area.top};
}

std::uint64_t PatchStore::shadeOf(const Image& pixels) const {
    std::uint64_t shade = pairOf(pixels.width(), pixels.height());
    for (int channel = 0; channel < channelCount; ++channel) {
        std::uint64_t sum = 0;
        for (const Pixel pixel : pixels.pixels())
            sum += channelOf(pixel, channel);
        shade = shade << 8U | sum / pixels.pixels().size() / static_cast<std::uint64_t>(2 * tolerance_);
    }
    return shade;
}

std::optional<PatchStore::Known> PatchStore::findEqual(const Image& pixels, std::uint64_t hash) const {
    std::optional<Known> found;
    int comparisons = 0;
    std::ignore = byHash_.find(hash, [&](std::uint32_t patch) {
        for (const Flip flip : std::span(allFlips).first(mirrors_ == Mirrors::Match ? std::size(allFlips) : 1)) {
            if (!found && isAlike(pixels, patches_[patch], flip, 0))
                found = {patch, flip};
        }
        return found || ++comparisons == mostComparisons;
    });
    return found;
}

std::optional<PatchStore::Known> PatchStore::findAlike(const Image& pixels, const Recent& recent) const {
    // Against stored pixels, never against an earlier stand-in, so errors cannot add up from frame to frame.
    const auto found = std::ranges::find_if(
        recent, [&](Known known) { return isAlike(pixels, patches_[known.patch], known.flip, tolerance_); });
    return found != recent.end() ? std::optional(*found) : std::nullopt;
}

} // namespace posepress::sprites
