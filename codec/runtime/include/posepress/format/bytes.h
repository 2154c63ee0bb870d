#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Packs are used in place, which needs a little-endian processor"
#endif

namespace posepress::runtime::format {

template <typename T>
T load(const std::uint8_t* bytes, std::size_t index = 0) noexcept {
    T value;
    std::memcpy(&value, bytes + index * sizeof(T), sizeof(T));
    return value;
}

/// Up to 32 bits, lowest first. It loads eight bytes, which the padding at a pack's end allows for.
inline std::uint32_t loadBits(const std::uint8_t* bytes, std::uint64_t firstBit, std::uint32_t count) noexcept {
    const std::uint64_t window = load<std::uint64_t>(bytes + (firstBit >> 3U)) >> (firstBit & 7U);
    return static_cast<std::uint32_t>(window & ((std::uint64_t{1} << count) - 1));
}

constexpr std::uint64_t bytesForBits(std::uint64_t bits) noexcept {
    return (bits + 7) / 8;
}

inline float floatFromBits(std::uint32_t bits) noexcept {
    float value = 0;
    std::memcpy(&value, &bits, sizeof value);
    return value;
}

/// Asks for some bytes ahead of their use, so that cache misses overlap.
inline void prefetch([[maybe_unused]] const std::uint8_t* bytes, [[maybe_unused]] std::size_t size) noexcept {
#if defined(__GNUC__)
    constexpr std::size_t lineBytes = 64;
    for (std::size_t offset = 0; offset < size; offset += lineBytes)
        __builtin_prefetch(bytes + offset);
    __builtin_prefetch(bytes + size);
#endif
}

/// Walks over untrusted bytes while they are being checked.
class Cursor {
public:
    Cursor(const std::uint8_t* bytes, std::uint64_t size) noexcept : next_(bytes), left_(size) {}

    /// The next `size` bytes, or null if there are not that many.
    const std::uint8_t* take(std::uint64_t size) noexcept {
        if (size > left_)
            return nullptr;
        const std::uint8_t* taken = next_;
        next_ += size;
        left_ -= size;
        return taken;
    }

    template <typename T>
    bool read(T& value) noexcept {
        const std::uint8_t* taken = take(sizeof(T));
        if (taken != nullptr)
            value = load<T>(taken);
        return taken != nullptr;
    }

    const std::uint8_t* next() const noexcept { return next_; }
    std::uint64_t left() const noexcept { return left_; }

private:
    const std::uint8_t* next_;
    std::uint64_t left_;
};

} // namespace posepress::runtime::format
