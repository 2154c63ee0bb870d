#pragma once

#include <cstdint>
#include <vector>

namespace posepress::sprites {

/// Numbers under 64-bit keys, in one flat array. With a key for each cell of each frame, std::unordered_map spends more
/// time in the allocator and on cache misses than the cutting takes.
class KeyTable {
public:
    static constexpr std::uint32_t none = 0xFFFFFFFF;

    /// The first number under the key that `isWanted`, or none.
    template <typename Test>
    [[nodiscard]] std::uint32_t find(std::uint64_t key, const Test& isWanted) const {
        for (std::size_t place = start(key); slots_[place].number != none; place = next(place)) {
            if (slots_[place].key == key && isWanted(slots_[place].number))
                return slots_[place].number;
        }
        return none;
    }
    [[nodiscard]] std::uint32_t find(std::uint64_t key) const {
        return find(key, [](std::uint32_t) { return true; });
    }

    /// Beside any that the key has already.
    void add(std::uint64_t key, std::uint32_t number) {
        if (3 * ++count_ > 2 * slots_.size()) {
            std::vector<Slot> old(2 * slots_.size());
            old.swap(slots_);
            --shift_;
            for (const Slot& slot : old) {
                if (slot.number != none)
                    put(slot);
            }
        }
        put({key, number});
    }

private:
    struct Slot {
        std::uint64_t key = 0;
        std::uint32_t number = none;
    };

    [[nodiscard]] std::size_t start(std::uint64_t key) const {
        return (key ^ key >> 29U) * 0x9E3779B97F4A7C15U >> shift_;
    }
    [[nodiscard]] std::size_t next(std::size_t place) const { return (place + 1) & (slots_.size() - 1); }

    void put(const Slot& slot) {
        std::size_t place = start(slot.key);
        while (slots_[place].number != none)
            place = next(place);
        slots_[place] = slot;
    }

    std::vector<Slot> slots_ = std::vector<Slot>(256);
    unsigned shift_ = 56;
    std::size_t count_ = 0;
};

} // namespace posepress::sprites
