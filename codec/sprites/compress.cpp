#include "codec/sprites/compress.h"

#include "codec/core/error.h"
#include "codec/sprites/pack_writer.h"
#include "codec/sprites/shared_gutters.h"

#include <cmath>
#include <optional>
#include <unordered_map>

namespace posepress::sprites {
namespace {

struct Pictures {
    std::vector<Picture> list;
    std::vector<std::uint32_t> ofFrame;
};

Pictures picturesOf(const SpriteSet& set) {
    Pictures pictures;
    std::unordered_map<std::uint64_t, std::uint32_t> byHash;
    for (const Frame& frame : set.frames) {
        const auto next = static_cast<std::uint32_t>(pictures.list.size());
        const auto [found, isNew] = byHash.try_emplace(frame.image.hash(), next);
        const bool isRepeat = !isNew && *pictures.list[found->second].image == frame.image;
        if (isRepeat)
            ++pictures.list[found->second].frameCount;
        else
            pictures.list.push_back({&frame.image});
        pictures.ofFrame.push_back(isRepeat ? found->second : next);
    }
    return pictures;
}

/// The stored pixels that one quad in one frame is worth. It grows with the sprite's side, so that one position of the
/// slider suits both icons and portraits.
float quadPriceOf(std::span<const Picture> pictures, int detail) {
    double visible = 0;
    double count = 0;
    for (const Picture& picture : pictures) {
        const auto pixels = std::ranges::count_if(picture.image->pixels(), [](Pixel pixel) { return pixel != 0; });
        visible += static_cast<double>(pixels);
        count += pixels > 0;
    }
    // About what a quad and its chunk take in the pack.
    constexpr double leastPrice = 4;
    const double middlePrice = leastPrice + 0.1 * std::sqrt(visible / std::max(count, 1.0));
    const double doublings = (50 - detail) / (detail < 50 ? 7.0 : 14.0);
    return static_cast<float>(std::round(16 * middlePrice * std::exp2(doublings)) / 16);
}

struct Candidate {
    Strategy strategy;
    Cut cut;
    PageLayout layout = {};

    [[nodiscard]] std::int64_t patchArea() const {
        std::int64_t area = 0;
        for (const Image& patch : cut.patches)
            area += patch.size().area();
        return area;
    }

    [[nodiscard]] double quadCount(std::span<const Picture> pictures) const {
        double count = 0;
        for (std::size_t index = 0; index < pictures.size(); ++index)
            count += static_cast<double>(cut.pieces[index].size()) * pictures[index].frameCount;
        return count;
    }

    void layOut(const Settings& settings, const Work& work) {
        std::vector<Size> sizes(cut.patches.size());
        std::ranges::transform(cut.patches, sizes.begin(), &Image::size);
        layout = layOutPages(sizes, settings, work);
        if (strategy.kind != Strategy::Kind::Adaptive || settings.gutterPixels == 0)
            return;
        // Among few patches, longer rectangles can lose more in packing than they save.
        if (PageLayout shared = layOutSharingGutters(cut.patches, settings, work); shared.area() < layout.area())
            layout = std::move(shared);
    }
};

/// Keeps the cheapest of the cuts offered to it, and none that needs more memory than plain trimming, which comes
/// first.
class Contest {
public:
    Contest(std::span<const Picture> pictures, const Settings& settings, const Work& work)
        : pictures_(pictures), settings_(settings), work_(work), quadPrice_(quadPriceOf(pictures, settings.detail)) {}

    [[nodiscard]] float quadPrice() const { return quadPrice_; }
    [[nodiscard]] double bestCost() const { return bestCost_; }
    /// Zero if its pages would be too many.
    [[nodiscard]] std::int64_t trimmedArea() const { return trimmedArea_; }

    void offer(Candidate candidate) {
        const double quadCost = quadPrice_ * candidate.quadCount(pictures_);
        // Shared gutters win back only a few percent.
        if (0.9 * static_cast<double>(candidate.patchArea()) + quadCost >= bestCost_)
            return;
        try {
            candidate.layOut(settings_, work_);
        } catch (const Error& error) {
            // Another cut may yet fit within the limit on pages.
            failure_ = error.what();
            return;
        }
        const std::int64_t area = candidate.layout.area();
        if (candidate.strategy.kind == Strategy::Kind::Trimming)
            trimmedArea_ = area;
        const double cost = static_cast<double>(area) + quadCost;
        if (cost < bestCost_ && (trimmedArea_ == 0 || area <= trimmedArea_)) {
            best_ = std::move(candidate);
            bestCost_ = cost;
        }
    }

    Candidate winner() && {
        if (!best_)
            throw Error(failure_);
        return std::move(*best_);
    }

private:
    std::span<const Picture> pictures_;
    const Settings& settings_;
    Work work_;
    float quadPrice_;
    std::optional<Candidate> best_;
    double bestCost_ = std::numeric_limits<double>::infinity();
    std::int64_t trimmedArea_ = 0;
    std::string failure_;
};

/// Work whose progress fills a part of the whole.

void tryEveryCut(Contest& contest, std::span<const Picture> pictures, const Settings& settings, const Work& work) {
    const auto tryGrid = [&](Strategy::Kind kind, int side, const Work& part) {
        const GridPlan plan{{side, side}, GridStyle::TrimmedAndMirrored, contest.bestCost(), contest.quadPrice()};
        if (std::optional<Cut> cut = cutByGrid(pictures, plan, settings, part))
            contest.offer({{kind, plan.cell}, std::move(*cut)});
    };
    tryGrid(Strategy::Kind::Trimming, settings.largestChunkSide(), stageOf(work, 0, 0.05));
    if (settings.detail == 0)
        return;
    contest.offer(
        {{Strategy::Kind::Adaptive}, cutAdaptively(pictures, contest.quadPrice(), settings, stageOf(work, 0.05, 0.8))});
    double done = 0.8;
    for (const int side : {64, 32, 16, 8}) {
        if (side < settings.largestChunkSide())
            tryGrid(Strategy::Kind::Grid, side, stageOf(work, done, done + 0.05));
        done += 0.05;
    }
}

std::vector<Image> paintPages(const Candidate& candidate) {
    std::vector<Image> pages(candidate.layout.pages.begin(), candidate.layout.pages.end());
    for (std::size_t patch = 0; patch < candidate.cut.patches.size(); ++patch) {
        const Spot& spot = candidate.layout.spots[patch];
        pages[spot.page].paste(candidate.cut.patches[patch], spot.x, spot.y);
    }
    return pages;
}

} // namespace

std::string Strategy::name() const {
    if (kind == Kind::Grid)
        return describe(cell) + " grid";
    return kind == Kind::Adaptive ? "adaptive cuts" : "plain trimming";
}

Atlas::Atlas(LoadedPack loadedPack, std::vector<Image> loadedPages)
    : pack(std::move(loadedPack)), pages(std::move(loadedPages)) {
    if (const runtime::Status status = sprites.open(pack.pack()); status != runtime::Status::Ok)
        throw Error(std::string("cannot read the pack: ") + runtime::describe(status));
}

Compressed compress(const SpriteSet& set, const Settings& settings, const Work& work) {
    settings.check();
    const Pictures pictures = picturesOf(set);
    Candidate chosen;
    std::int64_t trimmedArea = 0;
    if (settings.method == Method::Grid) {
        chosen = {{Strategy::Kind::Grid, settings.chunkSize},
                  cutByGrid(pictures.list, {settings.chunkSize}, settings, work).value()};
        chosen.layOut(settings, work);
    } else {
        Contest contest(pictures.list, settings, work);
        tryEveryCut(contest, pictures.list, settings, work);
        trimmedArea = contest.trimmedArea();
        chosen = std::move(contest).winner();
    }
    LoadedPack pack(writeSpritePack(set, pictures.ofFrame, chosen.cut, chosen.layout, settings));
    return {Atlas(std::move(pack), paintPages(chosen)), chosen.strategy, trimmedArea * channelCount};
}

} // namespace posepress::sprites
