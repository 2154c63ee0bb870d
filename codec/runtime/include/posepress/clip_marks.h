#pragma once

#include "pack.h"

namespace posepress::runtime {

/// What an additive clip's poses are differences from. The values are stored in packs.
enum class AdditiveBase : std::uint8_t { None = 0, RestPose = 1, PoseOfClip = 2, WholeClip = 3 };

/// How a clip is meant to be played. The pack's bytes must outlive it.
struct ClipMarks {
    /// A clip without marks opens too. On failure this is unchanged.
    [[nodiscard]] Status open(const Pack& pack, std::uint32_t clipIndex) noexcept;

    [[nodiscard]] Playback playback() const noexcept { return isLooping ? Playback::Loop : Playback::Clamp; }
    [[nodiscard]] bool isAdditive() const noexcept { return base != AdditiveBase::None; }

    bool isLooping = false;
    AdditiveBase base = AdditiveBase::None;
    /// The base's clip, which need not be in the pack, and the time of its pose.
    std::string_view baseClip;
    double baseSeconds = 0;
};

} // namespace posepress::runtime
