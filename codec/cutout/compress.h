#pragma once

#include "codec/core/work.h"
#include "codec/cutout/armature.h"

#include <memory>

namespace posepress::cutout {

enum class Precision : std::uint8_t { Exact, Bits, Tolerance };

inline constexpr double minTolerancePx = 0.01;
inline constexpr double maxTolerancePx = 1000;

/// The settings of every precision, so that switching loses none, and the one that is chosen.
struct Settings {
    Precision precision = Precision::Tolerance;
    /// The error that no bone or vertex passes at any time.
    double tolerancePx = 0.25;
    /// For each value of each key pose: 2 to 24, or 32 for floats. Skews count as rotations, lengths as translations.
    int rotationBits = 16, translationBits = 16, scaleBits = 16;

    bool operator==(const Settings&) const = default;
};

struct AnimationFigures {
    std::size_t bytes = 0;
    /// What the same key poses take as floats.
    std::size_t exactBytes = 0;
    std::size_t frameCount = 0;
    /// Frame after frame, each bone's worst from that frame until the next.
    std::vector<float> errorsPx = {};
    double maxErrorPx = 0, meanErrorPx = 0;
    std::size_t worstBone = 0, worstFrame = 0;
};

struct CompressedCutout {
    std::vector<std::uint8_t> bytes;
    /// Those bytes, as the runtime has opened them.
    std::shared_ptr<const runtime::CutoutRig> decoded = nullptr;
    /// The same for the pack that Precision::Exact gives, which errors are measured against. Those of a
    /// baked rig are measured against the source itself.
    std::size_t exactBytes = 0;
    std::shared_ptr<const runtime::CutoutRig> exact = nullptr;
    std::vector<AnimationFigures> animations = {};

    [[nodiscard]] double maxErrorPx() const;
};

/// The settings must be within their ranges. Throws Error with the cause.
[[nodiscard]] CompressedCutout compressArmature(Armature armature, const Settings& settings, const Work& work = {});

/// The pack of Precision::Exact, without measuring it.
[[nodiscard]] std::vector<std::uint8_t> packExactly(Armature armature, const Work& work = {});

/// "exact", "tolerance 0.25 px" or "16/16/16 bits".
[[nodiscard]] std::string describe(const Settings& settings);

} // namespace posepress::cutout
