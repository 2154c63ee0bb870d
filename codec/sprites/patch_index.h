#pragma once

#include "codec/sprites/bit_mask.h"
#include "codec/sprites/cut.h"

namespace posepress::sprites {

/// Finds where stored patches recur in a frame, at any offset and mirrored. Small blocks of each patch are hashed, and
/// each block of the frame that has such a hash votes for a placement. The caller compares the pixels.
class PatchIndex {
public:
    explicit PatchIndex(int tolerance);

    void add(std::uint32_t patch, const Image& pixels);
    /// For the blocks around the `wanted` pixels. The likeliest come first.
    [[nodiscard]] std::vector<Placement> propose(const Image& frame, const BitMask& wanted, std::size_t maxCount) const;

private:
    struct Block {
        std::uint32_t hash;
        /// The block before it in its bucket, counted from one.
        std::uint32_t next;
        std::uint32_t patchAndFlip;
        std::uint16_t x;
        std::uint16_t y;
    };

    void insert(const Block& block);
    void link(std::size_t index);
    void vote(std::uint32_t hash, int x, int y, std::vector<std::uint64_t>& votes) const;

    /// The bits of a pixel that are hashed. With a tolerance the low ones are left out, so that noise misses less.
    Pixel hashedBits_;
    std::vector<Block> blocks_;
    std::vector<std::uint32_t> buckets_;
    /// Sixteen bits to a bucket. It is small enough to stay in the cache, and turns away most hashes that are not here.
    std::vector<std::uint16_t> filter_;
};

} // namespace posepress::sprites
