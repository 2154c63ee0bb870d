#pragma once

#include "codec/skeletal/gltf/channel_keys.h"

namespace posepress {

/// What a GLB's animation may be stored with.
enum class GltfPacking : std::uint8_t { Plain, Meshopt };

enum class KeyNumbers : std::uint8_t {
    Floats,
    /// A rotation as four normalized 16-bit integers.
    Shorts,
    /// The filters of EXT_meshopt_compression, which unpack to those two.
    QuaternionFilter,
    ExponentFilter,
};

struct KeyPrecision {
    KeyNumbers numbers = KeyNumbers::Floats;
    /// The bits of a quaternion's components, or the power of two that other numbers are multiples of.
    int level = 0;
};

/// One channel's keys as a file holds them, before meshopt's own lossless stage.
struct StoredKeys {
    Interpolation interpolation = Interpolation::Linear;
    KeyNumbers numbers = KeyNumbers::Floats;
    std::vector<float> timesSeconds;
    std::vector<std::uint8_t> bytes;
};

[[nodiscard]] constexpr std::size_t bytesPerNumber(KeyNumbers numbers) {
    return numbers == KeyNumbers::Shorts || numbers == KeyNumbers::QuaternionFilter ? 2 : 4;
}

/// Rotations must have unit length.
[[nodiscard]] std::vector<std::uint8_t> storeNumbers(std::span<const float> values, KeyPrecision precision);
/// As a viewer reads them.
[[nodiscard]] std::vector<float> loadNumbers(std::vector<std::uint8_t> bytes, KeyNumbers numbers);

} // namespace posepress
