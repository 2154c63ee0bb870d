#pragma once

#include <posepress/format/bytes.h>

namespace posepress::runtime::format {

/// The part of a pose's values that a caller asked for: all bones, one bone, or all weights. No track straddles its
/// ends. It writes through bytes, since the caller's memory holds transforms and not an array of floats.
struct ValueRange {
    std::uint32_t first;
    std::uint32_t count;
    std::uint8_t* memory;

    bool contains(std::uint32_t value) const noexcept { return value - first < count; }
    std::uint8_t* address(std::uint32_t value) const noexcept {
        return memory + std::size_t{value - first} * sizeof(float);
    }
    float get(std::uint32_t value) const noexcept { return load<float>(address(value)); }
    void set(std::uint32_t value, float number) const noexcept { std::memcpy(address(value), &number, sizeof number); }
};

} // namespace posepress::runtime::format
