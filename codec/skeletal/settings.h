#pragma once

#include <posepress/clip.h>

#include <cstdint>

namespace posepress {

using runtime::Codec;

inline constexpr int minBits = 2;
inline constexpr int maxPackedBits = 24;
/// Stands for plain floats.
inline constexpr int floatBits = 32;

[[nodiscard]] constexpr bool isValidBitCount(int bits) {
    return (bits >= minBits && bits <= maxPackedBits) || bits == floatBits;
}

/// Bits for each component.
struct BitBudget {
    int rotation = 16;
    int translation = 16;
    int scale = 16;
    int weight = 16;

    bool operator==(const BitBudget&) const = default;
};

enum class StillTracks : std::uint8_t { StoreOnce, KeepEveryKey };

inline constexpr double minToleranceMm = 1e-6;
inline constexpr double maxToleranceMm = 1e4;
inline constexpr double minShellCm = 0.01;
inline constexpr double maxShellCm = 1e5;

/// The settings of every codec, so that they can be compared, and the one that is chosen.
struct CompressionSettings {
    Codec codec = Codec::Adaptive;
    BitBudget quantizedBits = {};
    BitBudget smallestThreeBits = {};
    /// For the raw, quantized and smallest-three codecs.
    StillTracks stillTracks = StillTracks::StoreOnce;
    /// For the adaptive codec: the error that no bone may pass at any frame.
    double toleranceMm = 0.1;
    /// How far from each joint the error is measured, for every codec.
    double shellCm = 3;

    [[nodiscard]] double shellMetres() const { return shellCm / 100; }
    bool operator==(const CompressionSettings&) const = default;
};

/// Throws Error, naming the setting and its range.
void validate(const CompressionSettings& settings);

} // namespace posepress
