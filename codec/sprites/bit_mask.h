#pragma once

#include "codec/sprites/image.h"

namespace posepress::sprites {

/// One bit for each pixel of a rectangle, whose corner is not negative. Words start at multiples of 64 pixels whatever
/// the rectangle, so masks combine without shifting. Outside the rectangle no bit is set.
class BitMask {
public:
    BitMask() = default;
    explicit BitMask(const Rect& rect);

    [[nodiscard]] const Rect& rect() const { return rect_; }
    [[nodiscard]] bool has(int x, int y) const { return (word(x / wordBits, y) >> (x % wordBits) & 1U) != 0; }
    /// Sets a row from one byte for each pixel, which is 0 or 1. Seven more bytes must be readable.
    void setRow(int y, const std::uint8_t* flags);

    [[nodiscard]] bool any(const Rect& area) const;
    [[nodiscard]] int count(const Rect& area) const;
    /// The smallest rectangle around the bits set in `area`. It is empty if there are none.
    [[nodiscard]] Rect bounds(const Rect& area) const;
    /// Counts the bits of each column and each row of `area`, which must lie in the mask.
    void addProfiles(const Rect& area, std::span<int> columns, std::span<int> rows) const;

    /// Sets every bit within this distance of a set one, also diagonally.
    void dilate(int pixels);
    /// The bits of `area`, which must lie in the mask.
    [[nodiscard]] BitMask cropped(const Rect& area) const;
    /// Clears the bits that the other has, and gives how many of them were set.
    int remove(const BitMask& other);

private:
    static constexpr int wordBits = 64;

    [[nodiscard]] std::size_t indexOf(int column, int y) const {
        return static_cast<std::size_t>(y - rect_.top) * static_cast<std::size_t>(wordsPerRow_) +
               static_cast<std::size_t>(column - firstColumn_);
    }
    [[nodiscard]] std::uint64_t word(int column, int y) const { return words_[indexOf(column, y)]; }
    /// Calls `visit(column, bits)` for each column of words that `area` touches, with the bits that lie in it.
    template <typename Visit>
    static void forColumns(const Rect& area, const Visit& visit);

    Rect rect_;
    int firstColumn_ = 0;
    int wordsPerRow_ = 0;
    std::vector<std::uint64_t> words_;
};

} // namespace posepress::sprites
