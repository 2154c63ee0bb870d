#include "codec/sprites/compress.h"

#include "codec/core/error.h"
#include "codec/sprites/pack_writer.h"
#include "codec/sprites/patch_split.h"
#include "codec/sprites/shared_gutters.h"
#include "codec/sprites/texture/exact_patches.h"
#include "codec/sprites/texture/patch_blocks.h"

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
        // A shared gutter would put two patches into one block or mip texel.
        if (strategy.kind != Strategy::Kind::Adaptive || settings.gutterPixels == 0 ||
            settings.texture.cell() != Size{1, 1})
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
    [[nodiscard]] std::int64_t trimmedBytes() const { return trimmedBytes_; }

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
        if (candidate.strategy.kind == Strategy::Kind::Trimming) {
            trimmedArea_ = area;
            for (const Size page : candidate.layout.pages)
                trimmedBytes_ += settings_.texture.videoBytes(page);
        }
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
    std::int64_t trimmedBytes_ = 0;
    std::string failure_;
};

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

/// Lays out the patches that are to be in blocks, and on further pages the exact ones. Gives the number of the former.
std::size_t layOutApart(Candidate& candidate, const std::vector<bool>& isExact, Settings settings, const Work& work) {
    PageLayout& whole = candidate.layout;
    whole = {{}, std::vector<Spot>(isExact.size())};
    std::size_t firstPage = 0;
    for (const bool takesExact : {false, true}) {
        Candidate part{candidate.strategy, {}};
        for (std::size_t patch = 0; patch < isExact.size(); ++patch) {
            if (isExact[patch] == takesExact)
                part.cut.patches.push_back(candidate.cut.patches[patch]);
        }
        if (takesExact)
            settings.texture = settings.texture.exact();
        part.layOut(settings, work);

        firstPage = whole.pages.size();
        auto spot = part.layout.spots.begin();
        for (std::size_t patch = 0; patch < isExact.size(); ++patch) {
            if (isExact[patch] == takesExact) {
                whole.spots[patch] = *spot++;
                whole.spots[patch].page += firstPage;
            }
        }
        for (const Size page : part.layout.pages)
            whole.addPage(page);
    }
    return firstPage;
}

/// As Compressed has them. The layout changes if patches have to stay exact.
std::vector<std::vector<AstcBlocks>> putIntoBlocks(Candidate& candidate, std::span<const Picture> pictures,
                                                   const Settings& settings, const Work& work) {
    const double fittingShare = settings.minPsnrDecibels ? 0.8 : 1;
    PatchBlocks blocks(settings);
    blocks.fit(candidate.cut.patches, stageOf(work, 0, fittingShare));
    std::size_t pageCount = candidate.layout.pages.size();
    if (const std::optional<int> decibels = settings.minPsnrDecibels) {
        Cut& cut = candidate.cut;
        std::vector<bool> isExact =
            chooseExactPatches(pictures, cut, blocks.decodePatches(), *decibels, settings, work);
        // Part of a large patch may be enough. A grid, or one quad a frame, was asked for and so stays.
        const bool maySplit = settings.method == Method::Auto && settings.detail > 0;
        const std::int64_t mostPixels = candidate.patchArea() / 16;
        for (std::uint32_t patch = 0; patch < isExact.size(); ++patch) {
            if (isExact[patch] && maySplit)
                splitPatch(cut, patch, mostPixels, settings);
        }
        if (cut.patches.size() > isExact.size()) {
            blocks.fit(cut.patches, stageOf(work, fittingShare, 1));
            isExact = chooseExactPatches(pictures, cut, blocks.decodePatches(), *decibels, settings, work);
        }
        pageCount = layOutApart(candidate, isExact, settings, work);
    }
    std::vector<std::vector<AstcBlocks>> pages;
    while (pages.size() < pageCount)
        pages.push_back(blocks.blocksOfPage(candidate.layout, pages.size()));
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

Compressed compress(const SpriteSet& set, Settings settings, const Work& work) {
    settings.check();
    settings.gutterPixels = settings.storedGutterPixels();
    const Pictures pictures = picturesOf(set);
    const double cuttingShare = settings.texture.hasBlocks() ? 0.2 : 1;
    const Work cutting = stageOf(work, 0, cuttingShare);
    Candidate chosen;
    std::int64_t trimmedBytes = 0;
    if (settings.method == Method::Grid) {
        chosen = {{Strategy::Kind::Grid, settings.chunkSize},
                  cutByGrid(pictures.list, {settings.chunkSize}, settings, cutting).value()};
        chosen.layOut(settings, work);
    } else {
        Contest contest(pictures.list, settings, work);
        tryEveryCut(contest, pictures.list, settings, cutting);
        trimmedBytes = contest.trimmedBytes();
        chosen = std::move(contest).winner();
    }
    std::vector<std::vector<AstcBlocks>> blocks;
    if (settings.texture.hasBlocks())
        blocks = putIntoBlocks(chosen, pictures.list, settings, stageOf(work, cuttingShare, 1));
    LoadedPack pack(writeSpritePack(set, pictures.ofFrame, chosen.cut, chosen.layout, settings));
    return {Atlas(std::move(pack), paintPages(chosen)), chosen.strategy, trimmedBytes, std::move(blocks)};
}

} // namespace posepress::sprites
