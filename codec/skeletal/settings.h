#pragma once

#include "codec/clip/measure.h"

#include <posepress/clip.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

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
    /// This many bones, those that move the most of the body first, get one more rotation bit. A whole bit for every
    /// bone is too large a step to fill a byte budget.
    int finerBones = 0;

    bool operator==(const BitBudget&) const = default;
};

enum class StillTracks : std::uint8_t { StoreOnce, KeepEveryKey };

inline constexpr double minToleranceMm = 1e-6;
inline constexpr double maxToleranceMm = 1e4;
inline constexpr double minShellCm = 0.01;
inline constexpr double maxShellCm = 1e5;

/// What one bone has in place of the settings for all. Bits are for both quantizing codecs. Under the name of a morph
/// target it gives that target a tolerance.
struct BoneOverride {
    std::string bone;
    std::optional<int> rotationBits = std::nullopt;
    std::optional<int> translationBits = std::nullopt;
    std::optional<int> scaleBits = std::nullopt;
    std::optional<double> toleranceMm = std::nullopt;
    std::optional<double> shellCm = std::nullopt;

    [[nodiscard]] bool isEmpty() const { return *this == BoneOverride{bone}; }
    bool operator==(const BoneOverride&) const = default;
};

/// The settings of every codec, so that they can be compared, and the one that is chosen.
struct CompressionSettings {
    Codec codec = Codec::Adaptive;
    BitBudget quantizedBits = {};
    BitBudget smallestThreeBits = {};
    /// For the raw, quantized and smallest-three codecs.
    StillTracks stillTracks = StillTracks::StoreOnce;
    /// The error that nothing is to pass, by the measure. The adaptive codec holds it, and the others are judged by it.
    double toleranceMm = 0.1;
    /// How far from each joint the error is measured, for every codec.
    double shellCm = 3;
    /// In order of name, none of them empty: change them with setBoneOverride.
    std::vector<BoneOverride> bones = {};
    /// One for a whole pack: no clip overrides it.
    Measure measure = Measure::Seen;

    bool operator==(const CompressionSettings&) const = default;
};

/// Throws Error, naming the setting and its range.
void validate(const CompressionSettings& settings);

} // namespace posepress
