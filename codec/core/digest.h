#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <type_traits>

namespace posepress {

/// Stands for some data: two are equal only if the same was added to both.
class Digest {
public:
    /// For a string, vector or span of values without padding.
    template <typename List>
    void addAll(const List& list) {
        addBytes(std::as_bytes(std::span(list)));
    }
    template <typename... Values>
    void add(const Values&... values) {
        static_assert((std::is_trivially_copyable_v<Values> && ...));
        (addBytes(std::as_bytes(std::span(&values, 1))), ...);
    }

    bool operator==(const Digest&) const = default;
    bool operator<(const Digest& other) const { return high_ != other.high_ ? high_ < other.high_ : low_ < other.low_; }

private:
    void addBytes(std::span<const std::byte> bytes);

    std::uint64_t low_ = 0;
    std::uint64_t high_ = 0;
};

} // namespace posepress
