#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace posepress::database {

/// The squared error, in squared steps, that one bit is worth to the encoder.
inline constexpr float bitPrice = 0.14F;

/// A mean or a basis vector as a database stores it.
struct PackedVector {
    /// The upper half of a float.
    std::uint16_t scale = 0;
    std::vector<std::uint8_t> bytes;
    /// What the runtime reads back.
    std::vector<float> values;

    /// With its share of the tables.
    [[nodiscard]] std::size_t sizeBytes() const { return bytes.size() + 7; }
};

/// The step grows if the largest value would not fit otherwise.
[[nodiscard]] PackedVector packVector(std::span<const float> values, float step);

} // namespace posepress::database
