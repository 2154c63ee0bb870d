#include "codec/sprites/texture/exact_patches.h"

#include "codec/sprites/texture/seen_error.h"
#include "codec/sprites/working_frame.h"

#include <cmath>

namespace posepress::sprites {
namespace {

/// What keeping one patch exact would do.
struct Rescue {
    std::size_t patch = 0;
    /// Over every quad of every frame that draws from it.
    double squaredErrorSaved = 0;
    std::int64_t extraBytes = 0;
};

Image drawnFrom(const Image& patch, const Piece& piece) {
    return patch.cropped(piece.rectInPatch(patch.size()), piece.source.flip);
}

} // namespace

std::vector<bool> chooseExactPatches(std::span<const Picture> pictures, const Cut& cut, std::span<const Image> decoded,
                                     int psnrDecibels, const Settings& settings, const Work& work) {
    std::vector<Rescue> rescues;
    for (const Image& patch : cut.patches) {
        const auto bytesIn = [&](const Texture& texture) {
            return texture.videoBytes(inWholeBlocks(patch.size(), texture.cell()));
        };
        rescues.push_back({rescues.size(), 0,
                           std::max<std::int64_t>(1, bytesIn(settings.texture.exact()) - bytesIn(settings.texture))});
    }

    // A hair is kept in hand, since the measure of the written pages adds the same errors in another order.
    const double allowedPerPixel = (1 - 1e-9) * 255 * 255 / std::pow(10, psnrDecibels / 10.0);
    double excess = 0;
    for (std::size_t index = 0; index < pictures.size(); ++index) {
        work.throwIfCancelled();
        const WorkingFrame frame(*pictures[index].image, settings);
        const double frameCount = pictures[index].frameCount;
        for (const Piece& piece : cut.pieces[index]) {
            const Image wanted = frame.pixels.cropped(piece.area);
            const std::uint32_t patch = piece.source.patch;
            const SeenError inBlocks = SeenError::between(wanted, drawnFrom(decoded[patch], piece), settings.alpha);
            const SeenError exact = SeenError::between(wanted, drawnFrom(cut.patches[patch], piece), settings.alpha);
            excess +=
                frameCount * (inBlocks.squaredSum - allowedPerPixel * static_cast<double>(inBlocks.visiblePixels));
            rescues[patch].squaredErrorSaved += frameCount * (inBlocks.squaredSum - exact.squaredSum);
        }
    }

    std::ranges::stable_sort(rescues, std::greater(), [](const Rescue& each) {
        return each.squaredErrorSaved / static_cast<double>(each.extraBytes);
    });
    std::size_t taken = 0;
    while (excess > 0 && taken < rescues.size() && rescues[taken].squaredErrorSaved > 0)
        excess -= rescues[taken++].squaredErrorSaved;
    // The last can overshoot by so much that some before it are not needed.
    std::vector<bool> isExact(rescues.size());
    while (taken-- > 0) {
        if (excess + rescues[taken].squaredErrorSaved <= 0)
            excess += rescues[taken].squaredErrorSaved;
        else
            isExact[rescues[taken].patch] = true;
    }
    return isExact;
}

} // namespace posepress::sprites
