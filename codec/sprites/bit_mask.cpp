#include "codec/sprites/bit_mask.h"

#include <bit>
#include <cstring>

namespace posepress::sprites {

BitMask::BitMask(const Rect& rect)
    : rect_(rect), firstColumn_(rect.left / wordBits), wordsPerRow_((rect.right - 1) / wordBits - firstColumn_ + 1),
      words_(static_cast<std::size_t>(wordsPerRow_) * static_cast<std::size_t>(rect.height())) {}

template <typename Visit>
void BitMask::forColumns(const Rect& area, const Visit& visit) {
    if (area.isEmpty())
        return;
    constexpr std::uint64_t all = ~std::uint64_t{0};
    const int last = (area.right - 1) / wordBits;
    std::uint64_t bits = all << (area.left % wordBits);
    for (int column = area.left / wordBits; column <= last; ++column, bits = all)
        visit(column, column < last ? bits : bits & all >> (wordBits - 1 - (area.right - 1) % wordBits));
}

void BitMask::setRow(int y, const std::uint8_t* flags) {
    for (int x = rect_.left; x < rect_.right;) {
        const int count = std::min({8, rect_.right - x, wordBits - x % wordBits});
        std::uint64_t bytes = 0;
        std::memcpy(&bytes, flags + (x - rect_.left), sizeof bytes);
        // The product gathers the lowest bit of each byte in its top byte.
        const std::uint64_t bits = (bytes & 0x0101010101010101U) * 0x0102040810204080U >> 56U;
        words_[indexOf(x / wordBits, y)] |= (bits & ((1U << count) - 1)) << (x % wordBits);
        x += count;
    }
}

bool BitMask::any(const Rect& area) const {
    const Rect inside = area.within(rect_);
    bool found = false;
    forColumns(inside, [&](int column, std::uint64_t bits) {
        for (int y = inside.top; y < inside.bottom && !found; ++y)
            found = (word(column, y) & bits) != 0;
    });
    return found;
}

int BitMask::count(const Rect& area) const {
    const Rect inside = area.within(rect_);
    int total = 0;
    forColumns(inside, [&](int column, std::uint64_t bits) {
        for (int y = inside.top; y < inside.bottom; ++y) {
            if (const std::uint64_t set = word(column, y) & bits)
                total += std::popcount(set);
        }
    });
    return total;
}

Rect BitMask::bounds(const Rect& area) const {
    const Rect inside = area.within(rect_);
    Rect found{inside.right, inside.bottom, inside.left, inside.top};
    bool isAnySet = false;
    forColumns(inside, [&](int column, std::uint64_t bits) {
        int top = inside.top;
        while (top < inside.bottom && (word(column, top) & bits) == 0)
            ++top;
        if (top == inside.bottom)
            return;
        int bottom = inside.bottom;
        while ((word(column, bottom - 1) & bits) == 0)
            --bottom;
        std::uint64_t seen = 0;
        for (int y = top; y < bottom && seen != bits; ++y)
            seen |= word(column, y) & bits;
        found = {std::min(found.left, column * wordBits + std::countr_zero(seen)), std::min(found.top, top),
                 (column + 1) * wordBits - std::countl_zero(seen), std::max(found.bottom, bottom)};
        isAnySet = true;
    });
    return isAnySet ? found : Rect{};
}

void BitMask::addProfiles(const Rect& area, std::span<int> columns, std::span<int> rows) const {
    forColumns(area, [&](int column, std::uint64_t bits) {
        // Each column is counted by its runs, since rows mostly repeat the one above.
        std::uint64_t above = 0;
        int aboveCount = 0;
        for (int y = area.top; y <= area.bottom; ++y) {
            const std::uint64_t set = y < area.bottom ? word(column, y) & bits : 0;
            for (std::uint64_t changed = set ^ above; changed != 0; changed &= changed - 1) {
                const int bit = std::countr_zero(changed);
                const int sign = (set >> bit & 1U) != 0 ? 1 : -1;
                columns[static_cast<std::size_t>(column * wordBits + bit - area.left)] -= sign * y;
                aboveCount += sign;
            }
            above = set;
            if (y < area.bottom)
                rows[static_cast<std::size_t>(y - area.top)] += aboveCount;
        }
    });
}

void BitMask::dilate(int pixels) {
    const auto stride = static_cast<std::size_t>(wordsPerRow_);
    std::vector<std::uint64_t> wide(pixels > 0 ? words_.size() : 0);
    for (int pass = 0; pass < pixels; ++pass) {
        forColumns(rect_, [&](int column, std::uint64_t bits) {
            for (int y = rect_.top; y < rect_.bottom; ++y) {
                const std::size_t index = indexOf(column, y);
                const std::uint64_t before = column > firstColumn_ ? words_[index - 1] >> 63U : 0;
                const std::uint64_t after = column + 1 < firstColumn_ + wordsPerRow_ ? words_[index + 1] << 63U : 0;
                wide[index] = (words_[index] | words_[index] << 1U | words_[index] >> 1U | before | after) & bits;
            }
        });
        for (std::size_t index = 0; index < wide.size(); ++index)
            words_[index] = wide[index] | (index >= stride ? wide[index - stride] : 0) |
                            (index + stride < wide.size() ? wide[index + stride] : 0);
    }
}

BitMask BitMask::cropped(const Rect& area) const {
    BitMask result(area);
    forColumns(area, [&](int column, std::uint64_t bits) {
        for (int y = area.top; y < area.bottom; ++y)
            result.words_[result.indexOf(column, y)] = word(column, y) & bits;
    });
    return result;
}

int BitMask::remove(const BitMask& other) {
    const Rect inside = other.rect_.within(rect_);
    int removed = 0;
    forColumns(inside, [&](int column, std::uint64_t /*bits*/) {
        for (int y = inside.top; y < inside.bottom; ++y) {
            if (const std::uint64_t both = word(column, y) & other.word(column, y)) {
                removed += std::popcount(both);
                words_[indexOf(column, y)] ^= both;
            }
        }
    });
    return removed;
}

} // namespace posepress::sprites
