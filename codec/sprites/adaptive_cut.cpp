#include "codec/sprites/cut.h"
#include "codec/sprites/partition.h"
#include "codec/sprites/patch_index.h"
#include "codec/sprites/patch_store.h"
#include "codec/sprites/working_frame.h"

#include <cmath>
#include <set>

namespace posepress::sprites {
namespace {

/// A larger frame is cut in tiles, which bounds the search and lets one tile reuse another.
constexpr int maxTileSide = 640;
/// These bound the time for a tile, however much has been stored.
constexpr int comparisonsPerPixel = 12;
constexpr std::size_t maxProposals = 96;
constexpr std::size_t olderPlacements = 64;

/// How often what a frame shows at a place comes back there in the frames still to be cut.
class Forecast {
public:
    explicit Forecast(std::span<const Picture> pictures, const Work& work) {
        for (const Picture& picture : pictures) {
            work.throwIfCancelled();
            forCells(*picture.image, picture.image->rect(), [&](std::uint64_t key, const Rect&) {
                if (const std::uint32_t known = places_.find(key); known != KeyTable::none) {
                    framesLeft_[known] += picture.frameCount;
                } else {
                    places_.add(key, static_cast<std::uint32_t>(framesLeft_.size()));
                    framesLeft_.push_back(picture.frameCount);
                }
            });
        }
    }

    /// How many times over a quad will be paid for that stores the pixels of `novel`, which lie `gutter` further than
    /// in the picture. It is less than their number of uses, since some of those will be cut in other ways.
    [[nodiscard]] float weightOf(const Picture& picture, const BitMask& novel, int gutter) const {
        double uses = 0;
        double pixels = 0;
        forCells(*picture.image, novel.rect().moved(-gutter, -gutter), [&](std::uint64_t key, const Rect& cell) {
            const int count = novel.count(cell.moved(gutter, gutter));
            pixels += count;
            uses += count * std::sqrt(framesLeft_[places_.find(key)]);
        });
        const double meanRoot = uses / std::max(pixels, 1.0);
        return static_cast<float>(std::max<double>(picture.frameCount, meanRoot * std::sqrt(meanRoot)));
    }

    void pass(const Picture& picture) {
        forCells(*picture.image, picture.image->rect(),
                 [&](std::uint64_t key, const Rect&) { framesLeft_[places_.find(key)] -= picture.frameCount; });
    }

private:
    static constexpr int cellSide = 8;

    /// Those that touch `area` and are not blank.
    template <typename Visit>
    static void forCells(const Image& image, const Rect& area, const Visit& visit) {
        for (int top = area.top / cellSide * cellSide; top < area.bottom; top += cellSide) {
            for (int left = area.left / cellSide * cellSide; left < area.right; left += cellSide) {
                const Rect cell = Rect::at(left, top, {cellSide, cellSide}).within(image.rect());
                std::uint64_t key = 0;
                for (int y = cell.top; y < cell.bottom; ++y) {
                    std::uint64_t sum = 0;
                    for (int x = cell.left; x < cell.right; ++x)
                        sum = sum * 33 + image.row(y)[x];
                    key = (key + sum) * 0x9E3779B97F4A7C15U;
                }
                if (key != 0)
                    visit(key + static_cast<std::uint64_t>(top * 65536 + left), cell);
            }
        }
    }

    KeyTable places_;
    std::vector<int> framesLeft_;
};

void flagDifferences(const Pixel* frame, const Pixel* patch, int count, int tolerance, std::uint8_t* flags) {
    if (tolerance == 0) {
        for (int x = 0; x < count; ++x)
            flags[x] = frame[x] != patch[x];
    } else {
        for (int x = 0; x < count; ++x)
            flags[x] = differenceOf(frame[x], patch[x]) > tolerance;
    }
}

/// Where the upright middle line of a tile lies, if most of what is left of it is mirrored to its right.
std::optional<int> mirrorLine(const WorkingFrame& frame, const Rect& tile) {
    int mirrored = 0;
    for (int y = tile.top; y < tile.bottom; ++y) {
        const Pixel* row = frame.pixels.row(y);
        for (int left = tile.left, right = tile.right - 1; left < right; ++left, --right)
            mirrored += row[left] == row[right] && alphaOf(row[left]) != 0;
    }
    const bool isMirrored = tile.width() >= 8 && 2.0 * mirrored > 0.6 * frame.needed.count(tile);
    return isMirrored ? std::optional(tile.right - tile.width() / 2) : std::nullopt;
}

class AdaptiveCutter {
public:
    AdaptiveCutter(std::span<const Picture> pictures, float quadPrice, const Settings& settings, const Work& work)
        : settings_(settings), work_(work), quadPrice_(quadPrice), forecast_(pictures, work),
          index_(settings.tolerance) {}

    void add(const Picture& picture) {
        const WorkingFrame frame(*picture.image, settings_);
        const Rect whole = frame.needed.rect();
        const int side = std::min(maxTileSide, settings_.largestChunkSide());
        const Size tiles{(whole.width() + side - 1) / side, (whole.height() + side - 1) / side};
        const Size tileSize{(whole.width() + tiles.width - 1) / tiles.width,
                            (whole.height() + tiles.height - 1) / tiles.height};
        std::vector<Piece> pieces;
        for (int y = whole.top; y < whole.bottom; y += tileSize.height) {
            for (int x = whole.left; x < whole.right; x += tileSize.width) {
                work_.throwIfCancelled();
                const Rect tile = frame.needed.bounds(Rect::at(x, y, tileSize));
                if (!tile.isEmpty())
                    cutTile(picture, frame, tile, pieces);
            }
        }
        remember(pieces);
        cut_.pieces.push_back(std::move(pieces));
        forecast_.pass(picture);
    }

    Cut take() && { return std::move(cut_); }

private:
    void cutTile(const Picture& picture, const WorkingFrame& frame, const Rect& tile, std::vector<Piece>& pieces) {
        const CutProblem problem = pose(picture, frame, tile);
        const bool isMostlyNovel = 2 * problem.novel.count(tile) > problem.needed.count(tile);
        const bool isWorthAQuad = static_cast<float>(tile.area()) > 8 * problem.prices.quad;
        if (const std::optional<int> middle = isMostlyNovel && isWorthAQuad ? mirrorLine(frame, tile) : std::nullopt) {
            // Once the left half is stored, the right half finds it.
            store(frame, partition(pose(picture, frame, {tile.left, tile.top, *middle, tile.bottom})), pieces);
            store(frame, partition(pose(picture, frame, {*middle, tile.top, tile.right, tile.bottom})), pieces);
        } else {
            store(frame, partition(problem), pieces);
        }
    }

    /// Against stored pixels, which are always original ones, so errors cannot add up from frame to frame.
    [[nodiscard]] std::optional<Match> compare(const WorkingFrame& frame, const Rect& tile, Placement placement) const {
        const Image& patch = cut_.patches[placement.patch];
        const int gutter = settings_.gutterPixels;
        const Rect reach = Rect::at(placement.x, placement.y, patch.size()).grown(-gutter).within(tile);
        if (reach.isEmpty())
            return std::nullopt;
        const Rect area = reach.grown(gutter);
        Match match{placement, BitMask(area), frame.needed.cropped(reach)};
        std::vector<std::uint8_t> flags(static_cast<std::size_t>(area.width()) + 8);
        std::vector<Pixel> reversed(flipsX(placement.flip) ? flags.size() : 0);
        const Rect source = area.moved(-placement.x, -placement.y);
        for (int y = source.top; y < source.bottom; ++y) {
            const Pixel* row = patch.row(flipsY(placement.flip) ? patch.height() - 1 - y : y);
            if (!reversed.empty())
                std::reverse_copy(row + patch.width() - source.right, row + patch.width() - source.left,
                                  reversed.begin());
            flagDifferences(frame.pixels.row(placement.y + y) + area.left,
                            reversed.empty() ? row + source.left : reversed.data(), area.width(), settings_.tolerance,
                            flags.data());
            match.spoiled.setRow(placement.y + y, flags.data());
        }
        match.spoiled.dilate(gutter);
        match.supplied.remove(match.spoiled);
        return match;
    }

    [[nodiscard]] CutProblem pose(const Picture& picture, const WorkingFrame& frame, const Rect& tile) const {
        CutProblem problem{frame.needed.cropped(tile), frame.needed.cropped(tile), {}, {}, {}};
        std::vector<std::pair<int, Match>> found;
        std::set<Placement> tried;
        const auto tryAll = [&](std::span<const Placement> placements) {
            std::int64_t pixelsLeft = comparisonsPerPixel * tile.area();
            for (const Placement& placement : placements) {
                std::optional<Match> match =
                    pixelsLeft > 0 && tried.insert(placement).second ? compare(frame, tile, placement) : std::nullopt;
                if (!match)
                    continue;
                pixelsLeft -= match->reach().area();
                if (const int count = match->supplied.count(tile); count > 0)
                    found.emplace_back(count, std::move(*match));
            }
        };
        tryAll(recent_);
        BitMask wanted = problem.needed;
        for (const auto& [count, match] : found)
            wanted.remove(match.supplied);
        wanted.dilate(2);
        tryAll(index_.propose(frame.pixels, wanted, maxProposals));

        std::ranges::stable_sort(found, std::greater(), [](const auto& each) { return each.first; });
        const std::span<const Piece> before = cut_.pieces.empty() ? std::span<const Piece>() : cut_.pieces.back();
        for (auto& [count, match] : found) {
            const std::size_t keptCount = problem.kept.size();
            for (const Piece& piece : before) {
                if (piece.source == match.placement && match.holds(piece.area))
                    problem.kept.push_back(piece);
            }
            const bool isKept = problem.kept.size() > keptCount;
            if (!isKept && static_cast<float>(count) < quadPrice_ / 2)
                continue;
            if (problem.novel.remove(match.supplied) > 0 || isKept || static_cast<float>(count) > quadPrice_)
                problem.matches.push_back(std::move(match));
        }
        // What is stored now is cut the same way in each frame that shows it again, and costs its quads there too.
        const int gutter = settings_.gutterPixels;
        problem.prices = {quadPrice_ * forecast_.weightOf(picture, problem.novel, gutter), gutter,
                          settings_.texture.cell()};
        return problem;
    }

    void store(const WorkingFrame& frame, std::span<const PlannedPiece> planned, std::vector<Piece>& pieces) {
        for (const PlannedPiece& piece : planned) {
            if (piece.source) {
                pieces.push_back({piece.area, *piece.source});
                continue;
            }
            // The index cannot find what is tiny, flat or from this same frame, but such a piece may be stored whole.
            const std::size_t next = cut_.patches.size();
            const Placement source = store_.place(frame.pixels, piece.area.grown(settings_.gutterPixels));
            if (source.patch == next)
                index_.add(source.patch, cut_.patches.back());
            pieces.push_back({piece.area, source});
        }
    }

    /// Keeps the placements of the last frame, and some before them.
    void remember(std::span<const Piece> pieces) {
        std::vector<Placement> next;
        std::set<Placement> seen;
        for (const Piece& piece : pieces) {
            if (seen.insert(piece.source).second)
                next.push_back(piece.source);
        }
        const std::size_t limit = next.size() + olderPlacements;
        for (const Placement& placement : recent_) {
            if (next.size() < limit && !seen.contains(placement))
                next.push_back(placement);
        }
        recent_ = std::move(next);
    }

    const Settings& settings_;
    const Work& work_;
    float quadPrice_;
    Forecast forecast_;
    PatchIndex index_;
    std::vector<Placement> recent_;
    Cut cut_;
    PatchStore store_{cut_.patches, PatchStore::Mirrors::Match, settings_.tolerance};
};

} // namespace

Cut cutAdaptively(std::span<const Picture> pictures, float quadPricePixels, const Settings& settings,
                  const Work& work) {
    AdaptiveCutter cutter(pictures, quadPricePixels, settings, work);
    for (std::size_t index = 0; index < pictures.size(); ++index) {
        cutter.add(pictures[index]);
        if (work.progress)
            work.progress(static_cast<double>(index + 1) / static_cast<double>(pictures.size()));
    }
    return std::move(cutter).take();
}

} // namespace posepress::sprites
