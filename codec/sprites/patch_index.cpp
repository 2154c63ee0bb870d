#include "codec/sprites/patch_index.h"

#include <bit>

namespace posepress::sprites {
namespace {

constexpr int blockSide = 4;
/// Flat colour is everywhere, and so says nothing about where a patch lies.
constexpr std::uint32_t flatHash = 0;
constexpr int votesPerBlock = 4;
constexpr int stepsPerBucket = 12;
/// Placements are packed for counting, and their coordinates can be negative.
constexpr int coordinateOffset = 1 << 15;

constexpr std::uint32_t mixed(std::uint32_t value) {
    value *= 0x9E3779B1U;
    return value ^ value >> 15U;
}

constexpr std::uint32_t across(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    return mixed(a + std::rotl(b, 7) + std::rotl(c, 13) + std::rotl(d, 22));
}

/// Each pixel of the result is the hash of the block whose top left corner it is.
Image blockHashes(Image image, Pixel hashedBits) {
    const int width = image.width() - blockSide + 1;
    const int height = image.height() - blockSide + 1;
    if (width <= 0 || height <= 0)
        return {};
    for (Pixel& pixel : image.pixels())
        pixel = mixed(pixel & hashedBits);
    Image rows({width, image.height()});
    for (int y = 0; y < image.height(); ++y) {
        const Pixel* in = image.row(y);
        Pixel* out = rows.row(y);
        for (int x = 0; x < width; ++x)
            out[x] = across(in[x], in[x + 1], in[x + 2], in[x + 3]);
    }
    Image hashes({width, height});
    for (int y = 0; y < height; ++y) {
        const Pixel* in = rows.row(y);
        const Pixel* corner = image.row(y);
        Pixel* out = hashes.row(y);
        for (int x = 0; x < width; ++x) {
            const std::uint32_t hash = across(in[x], in[x + width], in[x + 2 * width], in[x + 3 * width]);
            const std::uint32_t flatRow = across(corner[x], corner[x], corner[x], corner[x]);
            out[x] = hash == across(flatRow, flatRow, flatRow, flatRow) ? flatHash : hash;
        }
    }
    return hashes;
}

/// Of four blocks together, which tells places apart in art of few colours. Flat if they do not fit.
std::uint32_t largeHash(const Image& hashes, int x, int y) {
    if (x + blockSide >= hashes.width() || y + blockSide >= hashes.height())
        return flatHash;
    const Pixel* upper = hashes.row(y) + x;
    const Pixel* lower = hashes.row(y + blockSide) + x;
    return across(upper[0], upper[blockSide], lower[0], lower[blockSide]);
}

std::uint16_t filterBit(std::uint32_t hash) {
    return static_cast<std::uint16_t>(1U << (hash >> 28U));
}

struct Tally {
    std::uint64_t placement = 0;
    int votes = 0;
};

std::vector<Tally> tallied(const std::vector<std::uint64_t>& votes) {
    std::vector<Tally> table(std::bit_ceil(votes.size() * 3 / 2 + 1));
    for (const std::uint64_t placement : votes) {
        std::size_t slot = placement * 0x9E3779B97F4A7C15U >> 32U & (table.size() - 1);
        while (table[slot].votes > 0 && table[slot].placement != placement)
            slot = (slot + 1) & (table.size() - 1);
        table[slot] = {placement, table[slot].votes + 1};
    }
    std::erase_if(table, [](const Tally& tally) { return tally.votes == 0; });
    return table;
}

} // namespace

PatchIndex::PatchIndex(int tolerance) : buckets_(1024), filter_(buckets_.size()) {
    const int droppedBits = tolerance == 0 ? 0 : std::min(7, static_cast<int>(std::bit_width(unsigned(tolerance))) + 2);
    hashedBits_ = (0xFFU << droppedBits & 0xFFU) * 0x01010101U;
}

void PatchIndex::link(std::size_t index) {
    Block& block = blocks_[index];
    const std::size_t bucket = block.hash & (buckets_.size() - 1);
    block.next = buckets_[bucket];
    buckets_[bucket] = static_cast<std::uint32_t>(index + 1);
    filter_[bucket] |= filterBit(block.hash);
}

void PatchIndex::insert(const Block& block) {
    if (block.hash == flatHash)
        return;
    if (blocks_.size() == buckets_.size()) {
        buckets_.assign(2 * buckets_.size(), 0);
        filter_.assign(buckets_.size(), 0);
        for (std::size_t index = 0; index < blocks_.size(); ++index)
            link(index);
    }
    blocks_.push_back(block);
    link(blocks_.size() - 1);
}

void PatchIndex::add(std::uint32_t patch, const Image& pixels) {
    // A large patch has blocks enough to be found by, and indexing them all would cost more than its pixels.
    const int stride = pixels.size().area() <= 400 ? 2 : pixels.size().area() <= 4096 ? 4 : 8;
    for (const Flip flip : allFlips) {
        const Image hashes = blockHashes(pixels.cropped(pixels.rect(), flip), hashedBits_);
        const std::uint32_t patchAndFlip = patch << 2U | static_cast<std::uint32_t>(flip);
        for (int y = 0; y < hashes.height(); y += stride) {
            for (int x = 0; x < hashes.width(); x += stride) {
                for (const std::uint32_t hash : {hashes.row(y)[x], largeHash(hashes, x, y)})
                    insert({hash, 0, patchAndFlip, static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y)});
            }
        }
    }
}

void PatchIndex::vote(std::uint32_t hash, int x, int y, std::vector<std::uint64_t>& votes) const {
    const std::size_t bucket = hash & (buckets_.size() - 1);
    if (hash == flatHash || (filter_[bucket] & filterBit(hash)) == 0)
        return;
    int votesLeft = votesPerBlock;
    std::uint32_t next = buckets_[bucket];
    for (int step = 0; next != 0 && votesLeft > 0 && step < stepsPerBucket; ++step) {
        const Block& block = blocks_[next - 1];
        next = block.next;
        if (block.hash != hash)
            continue;
        votes.push_back(std::uint64_t{block.patchAndFlip} << 32U |
                        static_cast<std::uint64_t>(x - block.x + coordinateOffset) << 16U |
                        static_cast<std::uint64_t>(y - block.y + coordinateOffset));
        --votesLeft;
    }
}

std::vector<Placement> PatchIndex::propose(const Image& frame, const BitMask& wanted, std::size_t maxCount) const {
    const Rect bounds = wanted.bounds(wanted.rect());
    if (bounds.isEmpty() || blocks_.empty())
        return {};
    const Rect area = bounds.grown(2 * blockSide).within(frame.rect());
    const Image hashes = blockHashes(frame.cropped(area), hashedBits_);
    std::vector<std::uint64_t> votes;
    std::size_t voteAllowance = 2048;
    for (int y = bounds.top; y < bounds.bottom; ++y) {
        for (int x = bounds.left; x < bounds.right; ++x) {
            if (!wanted.has(x, y))
                continue;
            // In art of few colours most small blocks are found somewhere, so their votes are rationed.
            voteAllowance += static_cast<std::size_t>(x % 2);
            // Both blocks have the pixel near their middle.
            for (const int side : {2 * blockSide, blockSide}) {
                const int left = x - side / 2 + 1;
                const int top = y - side / 2 + 1;
                if (!area.contains(Rect::at(left, top, {side, side})) ||
                    (side == blockSide && votes.size() > voteAllowance))
                    continue;
                vote(side == blockSide ? hashes.row(top - area.top)[left - area.left]
                                       : largeHash(hashes, left - area.left, top - area.top),
                     left, top, votes);
            }
        }
    }

    std::vector<Tally> tallies = tallied(votes);
    const std::span best = std::span(tallies).first(std::min(maxCount, tallies.size()));
    std::partial_sort(tallies.begin(), tallies.begin() + std::ssize(best), tallies.end(),
                      [](const Tally& a, const Tally& b) {
                          return a.votes != b.votes ? a.votes > b.votes : a.placement > b.placement;
                      });
    std::vector<Placement> placements;
    for (const Tally& tally : best)
        placements.push_back({static_cast<std::uint32_t>(tally.placement >> 34U),
                              static_cast<Flip>(tally.placement >> 32U & 3U),
                              static_cast<int>(tally.placement >> 16U & 0xFFFFU) - coordinateOffset,
                              static_cast<int>(tally.placement & 0xFFFFU) - coordinateOffset});
    return placements;
}

} // namespace posepress::sprites
