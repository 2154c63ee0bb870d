#include "codec/sprites/cut.h"
#include "codec/sprites/working_frame.h"

#include <array>
#include <optional>
#include <unordered_map>

namespace posepress::sprites {
namespace {

/// Stores each different cell once. Hashes only propose patches; pixels decide.
class PatchStore {
public:
    PatchStore(std::vector<Image>& patches, GridStyle style, int tolerance)
        : patches_(patches), flips_(allFlips, style == GridStyle::Plain ? 1 : std::size(allFlips)),
          tolerance_(tolerance) {}

    /// `cellId` is the same for one place in every frame.
    Placement place(const Image& frame, const Rect& area, std::uint64_t cellId) {
        Image pixels = frame.cropped(area);
        const std::uint64_t hash = pixels.hash();
        std::optional<Known> found = findEqual(pixels, hash);
        if (tolerance_ > 0) {
            const std::array lists{&atPlace_[cellId], &ofShade_[shadeOf(pixels)]};
            for (const std::vector<Known>* list : lists)
                found = found ? found : findAlike(pixels, *list);
            found = found ? found : add(std::move(pixels), hash);
            for (std::vector<Known>* list : lists)
                moveToFront(*list, *found);
        }
        const Known known = found ? *found : add(std::move(pixels), hash);
        return {known.patch, known.flip, area.left, area.top};
    }

private:
    struct Known {
        std::uint32_t patch;
        Flip flip;

        bool operator==(const Known&) const = default;
    };

    /// Bounds the search for near matches, which no hash can find.
    static constexpr std::size_t recentCount = 24;

    static void moveToFront(std::vector<Known>& list, Known known) {
        std::erase(list, known);
        list.insert(list.begin(), known);
        if (list.size() > recentCount)
            list.pop_back();
    }

    /// The size and the rough mean colour, which cells that are alike mostly share.
    [[nodiscard]] std::uint64_t shadeOf(const Image& pixels) const {
        auto shade = static_cast<std::uint64_t>(pixels.width()) << 16U | static_cast<std::uint64_t>(pixels.height());
        for (int channel = 0; channel < channelCount; ++channel) {
            std::uint64_t sum = 0;
            for (const Pixel pixel : pixels.pixels())
                sum += channelOf(pixel, channel);
            shade = shade << 8U | sum / pixels.pixels().size() / static_cast<std::uint64_t>(2 * tolerance_);
        }
        return shade;
    }

    [[nodiscard]] bool isAlike(const Image& pixels, Known known, int tolerance) const {
        const Image& patch = patches_[known.patch];
        if (known.flip == Flip::None)
            return areAlike(pixels, patch, tolerance);
        return patch.size() == pixels.size() && areAlike(pixels, patch.cropped(patch.rect(), known.flip), tolerance);
    }

    [[nodiscard]] std::optional<Known> findEqual(const Image& pixels, std::uint64_t hash) const {
        const auto found = byHash_.find(hash);
        return found != byHash_.end() && isAlike(pixels, found->second, 0) ? std::optional(found->second)
                                                                           : std::nullopt;
    }

    /// Against stored pixels, never against an earlier stand-in, so errors cannot add up from frame to frame.
    [[nodiscard]] std::optional<Known> findAlike(const Image& pixels, const std::vector<Known>& list) const {
        const auto found = std::ranges::find_if(list, [&](Known known) { return isAlike(pixels, known, tolerance_); });
        return found != list.end() ? std::optional(*found) : std::nullopt;
    }

    Known add(Image pixels, std::uint64_t hash) {
        const auto patch = static_cast<std::uint32_t>(patches_.size());
        for (const Flip flip : flips_)
            byHash_.try_emplace(flip == Flip::None ? hash : pixels.cropped(pixels.rect(), flip).hash(),
                                Known{patch, flip});
        patches_.push_back(std::move(pixels));
        return {patch, Flip::None};
    }

    std::vector<Image>& patches_;
    std::span<const Flip> flips_;
    int tolerance_;
    std::unordered_map<std::uint64_t, Known> byHash_;
    std::unordered_map<std::uint64_t, std::vector<Known>> atPlace_;
    std::unordered_map<std::uint64_t, std::vector<Known>> ofShade_;
};

} // namespace

Cut cutByGrid(std::span<const Picture> pictures, Size cell, GridStyle style, const Settings& settings,
              const Work& work) {
    Cut cut;
    PatchStore store(cut.patches, style, settings.tolerance);
    for (const Picture& picture : pictures) {
        const WorkingFrame frame(*picture.image, settings);
        const Rect whole = frame.needed.rect();
        std::vector<Piece>& pieces = cut.pieces.emplace_back();
        for (int y = whole.top; y < whole.bottom; y += cell.height) {
            work.throwIfCancelled();
            for (int x = whole.left; x < whole.right; x += cell.width) {
                Rect area = Rect::at(x, y, cell).within(whole);
                if (!frame.needed.any(area))
                    continue;
                if (style == GridStyle::TrimmedAndMirrored)
                    area = frame.needed.bounds(area);
                const auto cellId = static_cast<std::uint64_t>(y) << 32U | static_cast<std::uint64_t>(x);
                pieces.push_back({area, store.place(frame.pixels, area.grown(settings.gutterPixels), cellId)});
            }
        }
        if (work.progress)
            work.progress(static_cast<double>(cut.pieces.size()) / static_cast<double>(pictures.size()));
    }
    return cut;
}

} // namespace posepress::sprites
